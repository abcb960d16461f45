import Bytes
import Support

/// Goes from one header of a tar to the next.
final class TarScanner: MemberScanner {
    /// What earlier headers have said about the next member.
    private struct Overrides {
        var name: String?
        var link: String?
        var size: Int?
        var isSparse: Bool = false
    }

    static let cutOff: Failure = Failure("the tar is cut off")
    /// Of a long name or a set of attributes.
    private static let longestExtension: Int = 1_000_000
    private static let longestPadding: Int = 1_000_000
    /// Receiving more than this takes longer than the round trip of hopping over it.
    private static let largestStreamedMember: Int = 1_000_000
    /// How far ahead the stream runs at first. It runs further as it turns out to be read on.
    private static let leastLead: Int = 500_000

    private let file: any SeekableFile
    private var window: FileWindow
    private var offset: Int = 0
    private var overrides: Overrides = Overrides()
    /// How far back the last large member was.
    private var streamedCount: Int = 0
    private var hasHopped: Bool = false

    init(_ file: any SeekableFile) {
        self.file = file
        window = FileWindow(on: file)
    }

    func next(for reading: Reading) throws -> Member? {
        while true {
            try reading.checkpoint()
            let block = try read(at: offset, count: TarHeader.size, for: reading)
            if try isEnd(block, for: reading) { return nil }
            guard let header = block.withUnsafeBytes(TarHeader.init) else { throw damagedHere }
            if let member = try take(header, for: reading) { return member }
        }
    }

    private var damagedHere: Failure { Failure("the tar is damaged at byte \(Format.count(offset))") }

    /// Two blocks of zeros, of which some writers leave out the second.
    private func isEnd(_ block: [UInt8], for reading: Reading) throws -> Bool {
        guard block.allSatisfy({ $0 == 0 }) else { return false }
        // A packed file's checksum is at its very end, after the padding.
        let rest = try file.read(offset..<offset + Self.longestPadding, for: reading)
        return rest.prefix(2 * TarHeader.size).allSatisfy { $0 == 0 }
    }

    private func read(at start: Int, count: Int, for reading: Reading) throws -> [UInt8] {
        let isAmongLargeMembers = hasHopped && streamedCount < Self.leastLead
        let lead = isAmongLargeMembers ? FileWindow.size : max(Self.leastLead, streamedCount / 2)
        let bytes = try window.read(at: start, count: count, likelyEnd: start + lead, for: reading)
        guard bytes.count == count else { throw Self.cutOff }
        return bytes
    }

    /// Moves past the header and its content. Nil if it is not that of a file.
    private func take(_ header: TarHeader, for reading: Reading) throws -> Member? {
        if "xLKg".unicodeScalars.contains(header.type) {
            try takeExtension(header, for: reading)
            pass(header.size)
            return nil
        }
        let said = exchange(&overrides, with: Overrides())
        let name = said.name ?? header.name
        let link = said.link ?? header.link
        let size = said.size ?? header.size
        let start = offset + TarHeader.size
        // Links, devices and folders may state a size, and have no content.
        pass(("1"..."6").contains(header.type) ? 0 : size)

        switch header.type {
        case _ where said.isSparse, "S":
            return Member(name: name, size: size, storage: .unreadable(Failure("a sparse file, which cannot be read")))
        case "0", "\0", "7":
            return name.hasSuffix("/") ? nil : Member(name: name, size: size, storage: .plain(offset: start))
        case "1": return Member(name: name, size: 0, storage: .sameAs(name: Member.withoutCurrentFolder(link)))
        case "2": return Member(name: name, size: 0, storage: .unreadable(Failure("a link to \(link), not a file")))
        default: return nil
        }
    }

    private func pass(_ contentSize: Int) {
        let length = TarHeader.size * (1 + contentSize.dividedRoundingUp(by: TarHeader.size))
        offset = min(offset + length, .beyondAnyFile)
        let isLarge = contentSize > Self.largestStreamedMember
        hasHopped = hasHopped || isLarge
        streamedCount = isLarge ? 0 : streamedCount + length
    }

    private func takeExtension(_ header: TarHeader, for reading: Reading) throws {
        guard header.size <= Self.longestExtension else {
            throw Failure("a header of the tar is over the limit of \(Format.bytes(Self.longestExtension))")
        }
        let content = try read(at: offset + TarHeader.size, count: header.size, for: reading)
        switch header.type {
        case "L": overrides.name = content.withUnsafeBytes(TarHeader.text)
        case "K": overrides.link = content.withUnsafeBytes(TarHeader.text)
        case "x": try content.withUnsafeBytes(takeAttributes)
        default: break
        }
    }

    /// Each is `LENGTH key=value` and a line break, where the length counts itself.
    private func takeAttributes(_ content: RawBytes) throws {
        var rest = content
        while let space = rest.find(" ") {
            guard let length = Int(rest.head(space).text), length <= rest.count,
                let sign = rest.head(max(0, length)).find("="),
                sign > space, sign < length - 1
            else { throw damagedHere }
            let value = rest.part(sign + 1..<length - 1)
            switch rest.part(space + 1..<sign).text {
            case "path", "GNU.sparse.name": overrides.name = value.text
            case "linkpath": overrides.link = value.text
            case "size": overrides.size = Int(value.text)?.clamped(to: 0...Int.beyondAnyFile)
            case "GNU.sparse.major", "GNU.sparse.size": overrides.isSparse = true
            default: break
            }
            rest = rest.rest(from: length)
        }
    }
}
