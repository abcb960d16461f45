/// How a list's bytes stand for text. Every guess at that is made in this file.
///
/// UTF-16 and UTF-32 show in the first bytes. Other text is UTF-8, or failing that Windows-1252, which is what old
/// spreadsheets write.
package struct TextEncoding: Equatable, Sendable {
    package static let utf8ByteOrderMark: [UInt8] = Array("\u{FEFF}".utf8)
    /// Converting from it only replaces what is damaged.
    package static let utf8: TextEncoding = TextEncoding(name: "UTF-8")
    /// That of the names in an old zip.
    package static let dos: TextEncoding = TextEncoding(name: "CP437")
    static let windows1252: TextEncoding = TextEncoding(name: "WINDOWS-1252")

    /// As iconv knows it.
    package let name: String
    /// How many bytes a code unit has.
    var unitSize: Int = 1

    /// UTF-16 or UTF-32, by a byte order mark or by the zeros of two Latin letters. Nil for any other text.
    package static func wide(startingWith start: RawBytes) -> TextEncoding? {
        if start.starts(with: [0xFF, 0xFE, 0, 0]) || start.starts(with: [0, 0, 0xFE, 0xFF]) {
            return TextEncoding(name: "UTF-32", unitSize: 4)
        }
        if start.starts(with: [0xFF, 0xFE]) || start.starts(with: [0xFE, 0xFF]) {
            return TextEncoding(name: "UTF-16", unitSize: 2)
        }
        let zeros = start.prefix(4).map { $0 == 0 }
        switch zeros {
        case [false, true, false, true]: return TextEncoding(name: "UTF-16LE", unitSize: 2)
        case [true, false, true, false]: return TextEncoding(name: "UTF-16BE", unitSize: 2)
        default: return nil
        }
    }

    /// The encoding of a document that may declare one; nil for UTF-8 with no fault in its start.
    /// The bytes count for more than the declaration, which often outlives a conversion.
    package static func legacy(startingWith start: RawBytes, declared name: String?) -> TextEncoding? {
        let declared = name.flatMap(legacy(named:))
        if start.isASCII { return declared }
        // The start may end in the middle of a character.
        let lastASCII = start.lastIndex(where: Unicode.ASCII.isASCII) ?? 0
        let isUTF8 = String(validating: start.prefix(lastASCII), as: UTF8.self) != nil
        if isUTF8 { return nil }
        if isDamagedUTF8(start) { return utf8 }
        return declared ?? windows1252
    }

    /// Whether bytes that are not UTF-8 were, until a character was cut. Other encodings seldom make one by chance.
    static func isDamagedUTF8(_ bytes: some Collection<UInt8>) -> Bool {
        let beyondASCII = String(utf8: bytes).unicodeScalars.filter { !$0.isASCII }
        let replacement: Unicode.Scalar = "\u{FFFD}"
        let damaged = beyondASCII.count { $0 == replacement }
        return beyondASCII.first != replacement && damaged * 2 <= beyondASCII.count
    }

    package static func isKnown(_ name: String) -> Bool {
        let converter = try? TextConverter(from: TextEncoding(name: name))
        return converter != nil
    }

    private static func legacy(named label: String) -> TextEncoding? {
        let name = label.uppercased()
        if name.isEmpty || name.hasPrefix("UTF") { return nil }
        // Browsers read these two as Windows-1252, so documents rely on it.
        if name == "ISO-8859-1" || name == "US-ASCII" { return windows1252 }
        return TextEncoding(name: name)
    }
}

extension String {
    /// What iconv makes of each byte. It is asked once, since a search may look at a million such texts.
    private static let windows1252Characters: [Unicode.Scalar] = {
        let converter = try? TextConverter(from: .windows1252)
        // Windows leaves five bytes unused, and reads each as the character of that number.
        return (UInt8.min...UInt8.max).map { converter?.character(for: $0) ?? Unicode.Scalar($0) }
    }()

    /// One field of a list. Each is judged alone, since the first byte that is not UTF-8 may come at any point.
    package init(listBytes bytes: some Collection<UInt8>) {
        if let text = String(validating: bytes, as: UTF8.self) {
            self = text
        } else if TextEncoding.isDamagedUTF8(bytes) {
            self.init(utf8: bytes)
        } else {
            self.init(UnicodeScalarView(bytes.map { Self.windows1252Characters[Int($0)] }))
        }
    }
}
