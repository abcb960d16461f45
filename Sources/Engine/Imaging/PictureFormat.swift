import Support

package enum PictureFormat: String, Sendable {
    case jpeg = "JPEG"
    case png = "PNG"
    case webp = "WebP"
    case gif = "GIF"
    case avif = "AVIF"
    case heic = "HEIC"

    /// Those that cannot be shown are here too, so that their rows can say so.
    private static let fileEndings: Set<String> = [
        "jpg", "jpeg", "jpe", "jfif", "png", "apng", "gif", "webp", "avif", "avifs", "heic", "heif", "hif", "svg",
        "bmp", "tif", "tiff", "jxl", "ico",
    ]

    /// Judges by content: names and content types lie.
    package init(of bytes: [UInt8]) throws {
        if let format = Self.recognise(bytes.prefix(64)) {
            self = format
            return
        }
        if let name = Self.unsupported(bytes.prefix(2048)) { throw Failure("\(name) is not supported") }
        let text = String(utf8: bytes.prefix(2048)).lowercased().drop { $0.isWhitespace || $0 == "\u{FEFF}" }
        let isPage =
            text.hasPrefix("<")
            && ["<!doctype html", "<html", "<head", "<body", "<title", "<script", "<h1"].contains(where: text.contains)
        let kind = bytes.isEmpty ? "empty" : isPage ? "an HTML page" : ["<": "XML", "{": "JSON"][text.prefix(1)]
        throw Failure((kind.map { $0 + ", " } ?? "") + "not a picture")
    }

    package var fileEnding: String { self == .jpeg ? "jpg" : rawValue.lowercased() }

    package static func isPicture(_ start: some Sequence<UInt8>) -> Bool {
        let bytes = Array(start.prefix(2048))[...]
        return recognise(bytes) != nil || unsupported(bytes) != nil
    }

    /// The name without a picture's ending; nil if it has none.
    package static func stem(ofName name: String) -> String? {
        guard let dot = name.utf8.suffix(6).lastIndex(of: UInt8(ascii: ".")),
            fileEndings.contains(String(utf8: name.utf8[dot...].dropFirst()).lowercased())
        else { return nil }
        return String(utf8: name.utf8[..<dot])
    }

    private static func recognise(_ bytes: ArraySlice<UInt8>) -> PictureFormat? {
        if bytes.starts(with: [0xFF, 0xD8, 0xFF]) { return .jpeg }
        if bytes.first == 0x89, bytes.has("PNG", at: 1) { return .png }
        if bytes.has("GIF87a") || bytes.has("GIF89a") { return .gif }
        if bytes.has("RIFF"), bytes.has("WEBP", at: 8) { return .webp }
        guard bytes.has("ftyp", at: 4) else { return nil }
        let brands = stride(from: 8, to: min(bytes.integer(at: 0, size: 4) ?? 0, 64), by: 4).map {
            String(utf8: bytes.dropFirst($0).prefix(4))
        }
        if brands.contains(where: ["avif", "avis"].contains) { return .avif }
        return brands.contains(where: ["heic", "heix", "hevc", "mif1", "msf1"].contains) ? .heic : nil
    }

    private static func unsupported(_ bytes: ArraySlice<UInt8>) -> String? {
        if bytes.has("II*\0") || bytes.has("MM\0*") { return "TIFF" }
        if bytes.has("BM"), bytes.has("\0\0\0", at: 15) { return "BMP" }
        if bytes.starts(with: [0xFF, 0x0A]) || bytes.has("\0\u{C}JXL ", at: 2) { return "JPEG XL" }
        if bytes.has("\0\u{C}jP  ", at: 2) { return "JPEG 2000" }
        if bytes.starts(with: [0, 0, 1, 0]) { return "ICO" }
        if bytes.has("8BPS\0") { return "Photoshop" }
        if bytes.has("%PDF-") { return "PDF" }
        if (bytes.first == 0 && bytes.has("ftyp", at: 4)) || bytes.starts(with: [0x1A, 0x45, 0xDF, 0xA3]) {
            return "video"
        }
        let firstTag = bytes.indices.first {
            bytes[$0] == UInt8(ascii: "<") && bytes.dropFirst($0 + 1).first?.isLetter == true
        }
        let isMarkup = bytes.first { !$0.isSpace && $0 < 0x80 } == UInt8(ascii: "<")
        return isMarkup && firstTag.map { bytes.has("<svg", at: $0) } == true ? "SVG" : nil
    }
}
