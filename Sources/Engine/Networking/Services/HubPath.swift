import Platform
import Support

/// `hf://datasets/OWNER/NAME[@REVISION][/PATH]`, on the Hugging Face Hub.
package struct HubPath: Sendable {
    static let prefix: String = "hf://"
    /// Where the Hub keeps its own conversion of a dataset.
    private static let parquetRevision: String = "refs/convert/parquet"
    private static let token: Result<String?, any Error> = Result { try findToken(variable: System.variable) }

    package let path: String
    /// The address up to the path.
    private let root: String
    private let dataset: String
    private let revision: String

    /// Nil for any other kind of address.
    package init?(_ text: String) throws {
        guard text.withRawBytes({ $0.starts(ignoringCase: Self.prefix) }) else { return nil }
        let rest = text.utf8.dropFirst(Self.prefix.utf8.count)
        let steps = rest.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false).map(String.init(utf8:))
        guard steps.count >= 3, steps[0] == "datasets", !steps[2].isEmpty, !steps.contains("..") else {
            throw Failure("not of the form hf://datasets/OWNER/NAME[@REVISION][/PATH]")
        }
        let nameAndRevision = steps[2].split(separator: "@", maxSplits: 1)
        var written = nameAndRevision.dropFirst().map(String.init)
        // `refs/pr/7` has slashes of its own.
        let laterSteps = written == ["refs"] ? Array(steps.dropFirst(3).prefix(2)) : []
        written += laterSteps
        let named = String(utf8: PercentEscapes.decode(written.joined(separator: "/").utf8))

        dataset = steps[1] + "/" + (nameAndRevision.first ?? "")
        revision = ["": "main", "~parquet": Self.parquetRevision][named] ?? named
        root = Self.prefix + steps.prefix(3 + laterSteps.count).joined(separator: "/")
        path = steps.dropFirst(3 + laterSteps.count).joined(separator: "/")
    }

    package func address(of path: String) -> String { "\(root)/\(path)" }

    /// Of the first page of the files under a folder.
    package func listing(of folder: String) throws -> WebAddress {
        let inside = folder.isEmpty ? "" : "/" + PercentEscapes.encode(folder)
        let tree = "/api/datasets/\(PercentEscapes.encode(path: dataset))/tree/\(PercentEscapes.encode(revision))"
        return try WebAddress(service(at: tree + inside + "?recursive=true"))
    }

    func service() throws -> Service {
        let files = "/datasets/\(PercentEscapes.encode(path: dataset))/resolve/\(PercentEscapes.encode(revision))"
        return try service(at: "\(files)/\(PercentEscapes.encode(path: path))")
    }

    static func findToken(variable: Service.Variables) throws -> String? {
        if let token = variable("HF_TOKEN") ?? variable("HUGGING_FACE_HUB_TOKEN") {
            return try Service.secret(token, from: "HF_TOKEN")
        }
        let cache = variable("XDG_CACHE_HOME") ?? (variable("HOME") ?? "") + "/.cache"
        let file = variable("HF_TOKEN_PATH") ?? (variable("HF_HOME") ?? cache + "/huggingface") + "/token"
        return try Service.secret(String(utf8: (try? Files.read(file)) ?? []), from: file)
    }

    private func service(at pathAndQuery: String) throws -> Service {
        let endpoint = try Service.endpoint(
            System.variable("HF_ENDPOINT") ?? "https://huggingface.co", from: "HF_ENDPOINT")
        return Service(
            written: address(of: path), url: endpoint + pathAndQuery, access: .hub(token: try Self.token.get()))
    }
}
