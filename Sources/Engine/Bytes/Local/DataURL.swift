import Foundation
import Support

/// An address that holds its own bytes: `data:image/png;base64,iVBOR…`.
enum DataURL {
    private static let padding: UInt8 = UInt8(ascii: "=")
    /// Base64 comes in groups of this many digits.
    private static let groupSize: Int = 4

    static func content(of url: String) throws -> [UInt8] {
        let bytes = Array(url.utf8)
        guard let comma = bytes.firstIndex(of: UInt8(ascii: ",")) else { throw Failure("a data: URL without a comma") }
        let mediaType = String(utf8: bytes[..<comma]).lowercased()
        let content = PercentEscapes.decode(bytes[comma...].dropFirst())
        guard mediaType.hasSuffix(";base64") else { return content }
        guard let decoded = Data(base64Encoded: Data(tidied(content))) else {
            throw Failure("a data: URL with invalid base64")
        }
        return Array(decoded)
    }

    /// Web pages break base64 with spaces and leave out its padding. Foundation accepts neither.
    private static func tidied(_ base64: [UInt8]) -> [UInt8] {
        var digits = base64.filter { !$0.isSpace && $0 != padding }
        while !digits.count.isMultiple(of: groupSize) {
            digits.append(padding)
        }
        return digits
    }
}
