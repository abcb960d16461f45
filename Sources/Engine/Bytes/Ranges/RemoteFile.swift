import Networking
import Support

/// A file on a server that honours ranges.
final class RemoteFile: SeekableFile {
    let isDear: Bool = true
    let facts: Locked<RemoteFacts>
    private let files: RemoteFiles

    init(_ address: WebAddress, among files: RemoteFiles) {
        facts = Locked(RemoteFacts(address))
        self.files = files
    }

    var version: String { facts.current.version?.text ?? "" }

    func size(for reading: Reading) -> Int { knownSize }

    func claim(_ range: Range<Int>, for reading: Reading) -> Claim? {
        files.claim(range.clamped(to: 0..<knownSize), of: self, for: reading)
    }

    func readSome(_ range: Range<Int>, for reading: Reading) throws -> [UInt8] {
        let wanted = range.clamped(to: 0..<knownSize).prefix(ReadAhead.widest)
        guard !wanted.isEmpty else { return [] }
        return try files.readSome(wanted, of: self, for: reading)
    }

    private var knownSize: Int { facts.current.version?.size ?? .max }
}
