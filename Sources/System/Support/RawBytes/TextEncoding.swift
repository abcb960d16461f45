extension String {
    /// UTF-8, or failing that Windows-1252, which is what old spreadsheets write.
    package init(listBytes bytes: some Collection<UInt8>) {
        self = String(validating: bytes, as: UTF8.self) ?? String(String.UnicodeScalarView(bytes.map(Self.windows1252)))
    }

    private static let windowsExtras: [Unicode.Scalar] = Array(
        "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)

    private static func windows1252(_ byte: UInt8) -> Unicode.Scalar {
        (0x80..<0xA0).contains(byte) ? windowsExtras[Int(byte) - 0x80] : Unicode.Scalar(byte)
    }
}
