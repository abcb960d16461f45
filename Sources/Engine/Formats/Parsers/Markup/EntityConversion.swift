import CXML
import Support

/// Rewrites the entities that XML does not have, so that the parser meets none.
///
/// Feeds borrow HTML's without saying so. After the first, libxml2 would drop every `&amp;` and `&lt;` as well.
final class EntityConversion: Conversion {
    /// HTML's longest has eight letters.
    private static let longestName: Int = 16

    let input: ListInput
    private let converted: ByteBuffer = ByteBuffer()

    init(_ input: ListInput) {
        self.input = input
    }

    func convert() -> [UInt8] {
        let bytes = input.pending
        var offset = 0
        while let (piece, end) = XMLScanner.piece(in: bytes, at: offset) {
            switch piece {
            case .open, .text: appendRewriting(bytes.part(offset..<end))
            case .close, .verbatim, .other: converted.append(bytes.part(offset..<end))
            }
            offset = end
        }
        input.consume(offset)
        return converted.take()
    }

    /// Half a piece is held back, and the parser then finds elements that are still open.
    func checkEnd() {}

    private func appendRewriting(_ text: RawBytes) {
        var start = 0
        while let ampersand = text.find("&", from: start) {
            converted.append(text.part(start..<ampersand + 1))
            start = ampersand + 1
            let following = text.rest(from: start).head(Self.longestName)
            let name = following.find(";").map { following.head($0).text }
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

    private static func isNumber(_ name: String) -> Bool {
        if name.hasPrefix("#x") { return UInt32(name.dropFirst(2), radix: 16) != nil }
        return name.hasPrefix("#") && UInt32(name.dropFirst()) != nil
    }

    private static func number(ofEntity name: String) -> UInt32? {
        guard name.utf8.allSatisfy({ $0.isLetter || $0.isDigit }) else { return nil }
        return htmlEntityLookup(name)?.pointee.value
    }
}
