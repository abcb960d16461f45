import Networking
import Support

/// The Hub's `tree`, which lists folders and not prefixes.
extension HubPath: Store {
    private static let mostEntriesInPage: Int = 100_000

    func list(prefix: String, network: NetworkSettings, take: ([String]) throws -> Void) throws {
        let folder = String(prefix.folderPart.dropLast())
        var address: WebAddress? = try listing(of: folder)
        var pagesSeen: Set<String> = []
        while let current = address {
            guard pagesSeen.insert(current.text).inserted else { throw Stores.endless }
            let page: (bytes: [UInt8], next: String?)
            do {
                page = try Stores.fetch(current, network: network)
            } catch let failure as Failure where failure.status == 404 && !folder.isEmpty && pagesSeen.count == 1 {
                return
            }
            try take(Self.files(in: page.bytes).filter { $0.utf8.starts(with: prefix.utf8) })
            address = page.next.flatMap(current.following)
        }
    }

    private static func files(in json: [UInt8]) throws -> [String] {
        try JSONStream(ListInput(MemorySource(json))).checkToEnd()
        let page = json.withUnsafeBytes { try? JSONValue.values(in: $0, keeping: mostEntriesInPage).first }
        guard let page, page.isArray else { throw Failure("the reply is no listing of files; see HF_ENDPOINT") }
        let files = page.elements.map(\.value).filter { $0.value(at: ["type"])?.text == "file" }
        return files.compactMap { $0.value(at: ["path"])?.text }
    }
}
