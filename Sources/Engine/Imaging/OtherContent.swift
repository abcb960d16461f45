import Support

/// Bytes that no decoder here takes, and what to call them.
struct OtherContent {
    /// Enough to get past the comments and declarations at the top of markup.
    static let sampleLength: Int = 2048
    private static let htmlTags: [String] = ["<!doctype html", "<html", "<head", "<body", "<title", "<script", "<h1"]
    private static let byteOrderMark: Character = "\u{FEFF}"
    private static let matroskaSignature: [UInt8] = [0x1A, 0x45, 0xDF, 0xA3]

    private let bytes: ArraySlice<UInt8>

    init(_ bytes: [UInt8]) {
        self.bytes = bytes.prefix(Self.sampleLength)
    }

    var failure: Failure {
        if let unsupportedFormat { return Failure("\(unsupportedFormat) is not supported") }
        if let kindOfText { return Failure("\(kindOfText), not a picture") }
        return Failure("not a picture")
    }

    /// The name of a format that people use for pictures, by its signature.
    var unsupportedFormat: String? {
        if bytes.starts(with: [0xFF, 0x0A]) || bytes.has("\0\u{C}JXL ", at: 2) { return "JPEG XL" }
        if bytes.has("\0\u{C}jP  ", at: 2) { return "JPEG 2000" }
        if bytes.starts(with: [0, 0, 1, 0]) { return "ICO" }
        if bytes.has("8BPS\0") { return "Photoshop" }
        if bytes.has("%PDF-") { return "PDF" }
        if isMP4 || bytes.starts(with: Self.matroskaSignature) { return "video" }
        if isSVG { return "SVG" }
        return nil
    }

    /// Markup shows its kind only some way in.
    var mayBeMarkup: Bool { firstVisible == nil || firstVisible == UInt8(ascii: "<") }

    /// Passing over what is not ASCII passes over a byte order mark.
    private var firstVisible: UInt8? { bytes.first { !$0.isSpace && Unicode.ASCII.isASCII($0) } }

    private var isMP4: Bool { bytes.first == 0 && bytes.has("ftyp", at: 4) }

    private var isSVG: Bool {
        guard firstVisible == UInt8(ascii: "<") else { return false }
        guard let firstTag = bytes.indices.first(where: opensTag) else { return false }
        return bytes.has("<svg", at: firstTag)
    }

    /// Comments and declarations have no letter after their bracket.
    private func opensTag(at index: Int) -> Bool {
        guard bytes[index] == UInt8(ascii: "<"), index + 1 < bytes.endIndex else { return false }
        return bytes[index + 1].isLetter
    }

    private var kindOfText: String? {
        if bytes.isEmpty { return "empty" }
        let text = String(utf8: bytes).lowercased().drop { $0.isWhitespace || $0 == Self.byteOrderMark }
        switch text.first {
        case "{": return "JSON"
        case "<": return Self.htmlTags.contains(where: text.contains) ? "an HTML page" : "XML"
        default: return nil
        }
    }
}
