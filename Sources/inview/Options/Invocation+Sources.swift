import Bytes
import Formats
import Networking
import Pipeline
import Platform
import Support

extension Invocation {
    func sources() throws -> [Source] {
        let readsStandardInput = operands.isEmpty || operands.contains("-")
        if readsStandardInput, !hasPipedInput { throw UsageError("name a list, or pipe one in: \(command.usage)") }
        return operands.isEmpty ? [.standardInput] : operands.map(Source.init)
    }

    func pipelineSettings() throws -> PipelineSettings {
        var settings = pipeline
        if let maxDownloads { settings.maxDownloads = maxDownloads }
        if usesCache, cacheSize > 0, let folder = CacheFolder() {
            settings.cache = CacheSettings(folder: folder, size: cacheSize)
        }
        var headers = settings.network.privateHeaders
        guard !headers.lines.isEmpty else { return settings }
        headers.origins = try sources().compactMap(\.webAddress)
        if headers.origins.isEmpty, headers.hosts.isEmpty {
            throw UsageError("with a local list, -H needs --header-host HOST to say who may see it ('*' for all)")
        }
        settings.network.privateHeaders = headers
        return settings
    }

    func listReader(for purpose: ListOptions.Purpose) throws -> ListReader {
        var reader = ListReader(network: try pipelineSettings().network)
        reader.options = listOptions
        reader.options.purpose = purpose
        if let base = listOptions.base { try check(base: base) }
        return reader
    }

    /// A source that does not exist is more likely a slip than something to browse without.
    func checkExistence(of sources: [Source]) throws {
        for word in sources.compactMap(\.localPath) {
            do {
                _ = try FileStatus(path: word)
            } catch {
                guard let advice = advice(about: word) else { throw Failure("\(word): \(error)") }
                throw Failure("\(word): \(error); \(advice)")
            }
        }
    }

    private func check(base: String) throws {
        do {
            if WebAddress.isWeb(base) {
                _ = try WebAddress(base)
            } else if try FileStatus(path: base).kind != .folder {
                throw Failure("not a folder")
            }
        } catch {
            throw UsageError("--base \(Source(argument: base).label): \(error)")
        }
    }

    private func advice(about word: String) -> String? {
        if word == "help" || word == "version" { return "did you mean --\(word)?" }
        if view.shuffling == .random, Int(word) != nil { return "did you mean --shuffle=\(word)?" }
        if screensAhead > 0, Int(word) != nil { return "did you mean --ahead=\(word)?" }
        return Suggestion.for(word, among: Command.named.map(\.rawValue))
    }
}
