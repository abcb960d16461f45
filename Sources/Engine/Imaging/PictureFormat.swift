import Support

package enum PictureFormat: String, Sendable {
    case jpeg = "JPEG"
    case png = "PNG"
    case webp = "WebP"
    case gif = "GIF"
    case avif = "AVIF"
    case heic = "HEIC"
    case tiff = "TIFF"
    case bmp = "BMP"

    package enum NameHint { case jpeg, otherPicture, noHint }

    private static let jpegEndings: Set<String> = ["jpg", "jpeg", "jpe", "jfif"]
    /// Those that cannot be shown are here too, so that their rows can say so.
    private static let fileEndings: Set<String> = jpegEndings.union([
        "png", "apng", "gif", "webp", "avif", "avifs", "heic", "heif", "hif", "svg", "bmp", "tif", "tiff", "jxl", "ico",
    ])
    /// With its dot. Looking no further back keeps this quick for a long address.
    private static let longestEnding: Int = ".avifs".utf8.count
    /// Enough for any signature, and for the brands of a HEIF file.
    private static let signatureLength: Int = 64
    /// In both orders of bytes, and then the same for BigTIFF.
    private static let tiffSignatures: [String] = ["II*\0", "MM\0*", "II+\0", "MM\0+"]
    private static let avifBrands: Set<String> = ["avif", "avis"]
    private static let heicBrands: Set<String> = ["heic", "heix", "hevc", "mif1", "msf1"]

    /// Judges by content: names and content types lie.
    package init(of bytes: [UInt8]) throws {
        guard let format = Self.recognise(bytes.prefix(Self.signatureLength)) else {
            throw OtherContent(bytes).failure
        }
        self = format
    }

    /// So many bytes always settle what a file is.
    package static var longestTellingStart: Int { OtherContent.sampleLength }

    /// Throws once the start of a file is enough to say that no decoder takes it, and what it is instead.
    package static func check(start: [UInt8]) throws {
        let enough = OtherContent(start).mayBeMarkup ? longestTellingStart : signatureLength
        if start.count >= enough { _ = try PictureFormat(of: start) }
    }

    package var fileEnding: String { self == .jpeg ? "jpg" : rawValue.lowercased() }

    /// Whether or not it can be shown.
    package static func isPicture(_ start: some Sequence<UInt8>) -> Bool {
        let bytes = Array(start.prefix(OtherContent.sampleLength))
        return recognise(bytes[...]) != nil || OtherContent(bytes).unsupportedFormat != nil
    }

    /// The name without a picture's ending; nil if it has none.
    package static func stem(ofName name: String) -> String? {
        guard let dot = name.utf8.suffix(longestEnding).lastIndex(of: UInt8(ascii: ".")) else { return nil }
        let ending = String(utf8: name.utf8[dot...].dropFirst())
        guard fileEndings.contains(ending.lowercased()) else { return nil }
        return String(utf8: name.utf8[..<dot])
    }

    /// For before any bytes are here.
    package static func hint(inName name: String) -> NameHint {
        guard let stem = stem(ofName: name) else { return .noHint }
        let ending = String(utf8: name.utf8.dropFirst(stem.utf8.count + 1))
        return jpegEndings.contains(ending.lowercased()) ? .jpeg : .otherPicture
    }

    private static func recognise(_ bytes: ArraySlice<UInt8>) -> PictureFormat? {
        if bytes.starts(with: [JPEGMarker.prefix, JPEGMarker.startOfImage, JPEGMarker.prefix]) { return .jpeg }
        if bytes.first == 0x89, bytes.has("PNG", at: 1) { return .png }
        if bytes.has("GIF87a") || bytes.has("GIF89a") { return .gif }
        if bytes.has("RIFF"), bytes.has("WEBP", at: 8) { return .webp }
        if tiffSignatures.contains(where: { bytes.has($0) }) { return .tiff }
        // The zeros are the high bytes of the length of its header.
        if bytes.has("BM"), bytes.has("\0\0\0", at: 15) { return .bmp }
        let brands = brands(in: bytes)
        if brands.contains(where: avifBrands.contains) { return .avif }
        if brands.contains(where: heicBrands.contains) { return .heic }
        return nil
    }

    /// A HEIF file starts with a box of four-byte fields: its length, "ftyp", and the standards that the file keeps.
    private static func brands(in bytes: ArraySlice<UInt8>) -> [String] {
        let field = 4
        guard bytes.has("ftyp", at: field), let boxLength = bytes.integer(at: 0, size: field) else { return [] }
        let offsets = stride(from: 2 * field, to: min(boxLength, signatureLength), by: field)
        return offsets.map { String(utf8: bytes.dropFirst($0).prefix(field)) }
    }
}
