import Catalog
import Support

/// A record such as `{"type": "text", "text": "Hello"}`, among the parts of a message. It has lost no picture.
enum TextPart {
    static let typeField: String = "type"

    static func isOne(_ record: [Field]) -> Bool {
        guard let type = record.first(where: { $0.name == typeField }), isType(type.value) else { return false }
        return !record.contains { ValueTraits($0.value).isAddress }
    }

    /// Such as `text` or `input_text`.
    static func isType(_ type: String) -> Bool {
        type == "text" || type.hasSuffix("_text")
    }
}
