import Containers
import Support

/// What Hugging Face's `datasets` has noted about a Parquet file's columns.
struct Features: Sendable {
    private static let mostClasses: Int = 1_000_000

    /// By the names of their columns.
    private(set) var pictures: Set<String> = []
    private var classNames: [String: [String]] = [:]

    init(of file: ParquetFile) {
        let json = file.metadata["huggingface"] ?? ""
        let document = json.withRawBytes { try? JSONValue.values(in: $0, keeping: Self.mostClasses).first }
        if let features = document?.value(at: ["info", "features"]) { note(features, at: []) }
    }

    func hasClasses(_ column: ParquetColumn) -> Bool { classNames[column.name] != nil }

    /// Turns a column's values into text. A class's number becomes its name.
    func spelling(of column: ParquetColumn) -> (RawBytes) -> String {
        guard let names = classNames[column.name] else { return column.text }
        return { value in
            let text = column.text(of: value)
            // `datasets` gives this to the rows of a test set.
            if text == "-1" { return "" }
            guard let number = Int(text), names.indices.contains(number) else { return text }
            return names[number]
        }
    }

    private mutating func note(_ feature: JSONValue, at path: [String]) {
        switch feature.value(at: ["_type"])?.text {
        case "Image": pictures.insert(path.joined(separator: "."))
        case "ClassLabel":
            let names = feature.value(at: ["names"])?.elements ?? []
            classNames[path.joined(separator: ".")] = names.map { $0.value.text ?? "" }
        case nil:
            // A struct's members have names, and the one element that stands for a list has none.
            for member in feature.elements { note(member.value, at: path + [member.key].compactMap(\.self)) }
        default:
            if let element = feature.value(at: ["feature"]) { note(element, at: path) }
        }
    }
}
