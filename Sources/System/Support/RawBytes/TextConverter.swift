import Foundation

/// Turns text into UTF-8 with iconv, a piece at a time.
package final class TextConverter {
    private static let replacement: Unicode.Scalar = "\u{FFFD}"
    /// No character takes more bytes than this in UTF-8.
    private static let longestCharacter: Int = 4

    package let encoding: TextEncoding
    private let handle: iconv_t?

    package init(from encoding: TextEncoding) throws {
        let handle = iconv_open("UTF-8", encoding.name)
        guard handle != iconv_t(bitPattern: -1) else { throw Failure("the encoding \(encoding.name) is not known") }
        self.encoding = encoding
        self.handle = handle
    }

    deinit {
        iconv_close(handle)
    }

    /// Converts the front of the source, and says how many of its bytes that used. It stops before half a character,
    /// and after a code unit that means nothing, which becomes U+FFFD.
    package func convert(_ source: RawBytes) -> (utf8: [UInt8], used: Int) {
        guard !source.isEmpty else { return ([], 0) }
        var unread = source.count
        var isInvalid = false
        let capacity = (source.count + 1) * Self.longestCharacter
        var utf8 = [UInt8](unsafeUninitializedCapacity: capacity) { output, count in
            var from = UnsafeMutablePointer(mutating: source.baseAddress?.assumingMemoryBound(to: CChar.self))
            var into = UnsafeMutableRawPointer(output.baseAddress)?.assumingMemoryBound(to: CChar.self)
            var room = capacity
            let status = iconv(handle, &from, &unread, &into, &room)
            isInvalid = status < 0 && errno == EILSEQ
            count = capacity - room
        }
        if isInvalid {
            utf8 += Self.replacement.utf8
            unread -= min(encoding.unitSize, unread)
        }
        return (utf8, source.count - unread)
    }

    /// Nil if the byte on its own means nothing.
    func character(for byte: UInt8) -> Unicode.Scalar? {
        let utf8 = [byte].withUnsafeBytes { convert($0).utf8 }
        let character = String(utf8: utf8).unicodeScalars.first
        return character == Self.replacement ? nil : character
    }
}
