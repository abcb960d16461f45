import Imaging
import Support

/// A picture's address with other text around it: `![name](url)`, `=IMAGE("url")`, `name url`, `url label`, `url, url`.
struct EmbeddedAddress {
    let address: String
    /// The words before it.
    let name: String
    let isOneOfSeveral: Bool

    /// Nil for a plain address, which may have spaces of its own, and for text whose links are no pictures.
    init?(in text: String) {
        guard text.utf8.count < 1 << 14, text.utf8.contains(where: { $0.is(" ") || $0.is("(") || $0.is("\n") }) else {
            return nil
        }
        let bytes = Array(text.utf8)
        guard let start = bytes.indices.first(where: { Self.startsAddress(bytes, at: $0) }) else { return nil }
        let closers = start > 0 && !bytes[start - 1].isSpace ? "\")" : ""
        var found = bytes[start...].prefix { !$0.isSpace && !closers.utf8.contains($0) }
        isOneOfSeveral = (found.endIndex..<bytes.count).contains { Self.startsAddress(bytes, at: $0) }
        if found.last?.is(",") == true || found.last?.is(";") == true { found.removeLast() }
        let isMarkedAsPicture = text.hasPrefix("![") || text.uppercased().hasPrefix("=IMAGE(")
        let isOneAddress =
            start == 0 && !isOneOfSeveral && (found.count == bytes.count || Self.endsLikePicture(bytes[...]))
        guard !isOneAddress, isMarkedAsPicture || Self.endsLikePicture(found) else { return nil }
        address = String(utf8: found)
        name = text.hasPrefix("=") ? "" : String(utf8: bytes[..<start].filter { !"![](\"".utf8.contains($0) }).trimmed
    }

    private static func startsAddress(_ bytes: [UInt8], at index: Int) -> Bool {
        bytes[index].is("h") && (index == 0 || " \n(\"".utf8.contains(bytes[index - 1]))
            && (bytes.has("http://", at: index) || bytes.has("https://", at: index))
    }

    private static func endsLikePicture(_ address: ArraySlice<UInt8>) -> Bool {
        PictureFormat.stem(ofName: String(utf8: address.prefix { !$0.is("?") && !$0.is("#") })) != nil
    }
}
