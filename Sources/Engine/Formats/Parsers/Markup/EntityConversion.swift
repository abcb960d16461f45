import CXML
import Support

/// Rewrites the entities that XML does not have, so that the parser meets none.
///
/// Feeds borrow HTML's without saying so. After the first, libxml2 would drop every `&amp;` and `&lt;` as well.
final class EntityConversion: Conversion {
    /// HTML's longest has eight letters, and a document's own are a few words at most.
    private static let longestName: Int = 64
    /// Of entities in entities. It also stops one that is defined by itself.
    private static let mostLevels: Int = 16
    /// A few lines of entities can stand for gigabytes. They may add so many times what has been read.
    private static let mostGrowth: Int = 20

    let input: ListInput
    private let converted: ByteBuffer = ByteBuffer()
    private var declared: [String: [UInt8]] = [:]
    /// In bytes, what entities may still add.
    private var allowance: Int = 0

    init(_ input: ListInput) {
        self.input = input
    }

    func convert() throws -> [UInt8] {
        let bytes = input.pending
        var offset = 0
        while let (piece, end) = XMLScanner.piece(in: bytes, at: offset) {
            let text = bytes.part(offset..<end)
            allowance += text.count * Self.mostGrowth
            switch piece {
            case .open, .text:
                try appendRewriting(text, level: 0)
            case .close, .verbatim:
                converted.append(text)
            case .other:
                if text.has("<!DOCTYPE") { declared = DeclaredEntities.values(in: text) }
                converted.append(text)
            }
            offset = end
        }
        input.consume(offset)
        return converted.take()
    }

    /// Half a piece is held back, and the parser then finds elements that are still open.
    func checkEnd() {}

    private func appendRewriting(_ text: RawBytes, level: Int) throws {
        var start = 0
        while let ampersand = text.find("&", from: start) {
            converted.append(text.part(start..<ampersand))
            start = ampersand + 1
            let following = text.rest(from: start).head(Self.longestName)
            let name = following.find(";").map { following.head($0).text }
            if let name, let value = declared[name] {
                try expand(name, to: value, level: level + 1)
                start += name.utf8.count + 1
                continue
            }
            converted.append("&")
            if let name, Self.isNumber(name) { continue }
            if let name, let number = Self.number(ofEntity: name) {
                converted.append("#\(number)")
                start += name.utf8.count
            } else {
                // Any other stays as it was written, and so does an ampersand that nobody escaped.
                converted.append("amp;")
            }
        }
        converted.append(text.rest(from: start))
    }

    private func expand(_ name: String, to value: [UInt8], level: Int) throws {
        allowance -= value.count
        guard level <= Self.mostLevels, allowance >= 0 else {
            let limit = "\(Self.mostLevels) levels, or \(Self.mostGrowth) times the document's size"
            throw Failure("the entity &\(name); grows past the limit of \(limit); expand it with xmllint --noent")
        }
        try value.withUnsafeBytes { try appendRewriting($0, level: level) }
    }

    private static func isNumber(_ name: String) -> Bool {
        if name.hasPrefix("#x") { return UInt32(name.dropFirst(2), radix: 16) != nil }
        return name.hasPrefix("#") && UInt32(name.dropFirst()) != nil
    }

    private static func number(ofEntity name: String) -> UInt32? {
        guard name.utf8.allSatisfy({ $0.isLetter || $0.isDigit }) else { return nil }
        return htmlEntityLookup(name)?.pointee.value
    }
}
