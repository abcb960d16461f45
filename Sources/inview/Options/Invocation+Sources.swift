import Bytes
import Formats
import Pipeline
import Platform
import Support

extension Invocation {
    func sources() throws -> [Source] {
        guard Self.hasPipedInput || !(operands.isEmpty || operands.contains("-")) else {
            throw UsageError("name a list, or pipe one in: \(command.usage)")
        }
        return operands.isEmpty ? [.standardInput] : operands.map(Source.init)
    }

    func pipelineSettings() throws -> PipelineSettings {
        var settings = pipeline
        settings.cache =
            usesCache && cacheSize > 0 ? CacheFolder().map { CacheSettings(folder: $0, size: cacheSize) } : nil
        guard !settings.network.privateHeaders.lines.isEmpty else { return settings }
        settings.network.privateHeaders.origins = try sources().compactMap(\.webAddress)
        guard !settings.network.privateHeaders.origins.isEmpty || !settings.network.privateHeaders.hosts.isEmpty else {
            throw UsageError("with a local list, -H needs --header-host HOST to say who may see it ('*' for all)")
        }
        return settings
    }

    func listReader() throws -> ListReader {
        var reader = ListReader()
        (reader.options, reader.network) = (listOptions, try pipelineSettings().network)
        return reader
    }

    /// A source that does not exist is more likely a slip than something to browse without.
    func checkExistence(of sources: [Source]) throws {
        for case .path(let word) in sources {
            do { _ = try FileStatus(path: word) } catch {
                let flag =
                    ["help", "version"].contains(word)
                    ? "--" + word : shuffleSeed != nil && Int(word) != nil ? "--shuffle=" + word : nil
                let advice =
                    flag.map { "did you mean \($0)?" } ?? Suggestion.for(word, among: Command.named.map(\.rawValue))
                throw Failure("\(word): \(error)" + (advice.map { "; " + $0 } ?? ""))
            }
        }
    }
}
