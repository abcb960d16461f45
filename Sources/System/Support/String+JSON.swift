import Foundation

extension String {
    private static let jsonEncoder: JSONEncoder = {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .withoutEscapingSlashes
        return encoder
    }()

    /// The text as a JSON string, quotes included.
    package var jsonQuoted: String {
        // Encoding throws only for values such as infinity, never for text.
        guard let json = try? Self.jsonEncoder.encode(self) else { return "null" }
        return String(utf8: json)
    }
}
