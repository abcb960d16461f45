import Catalog
import Support

/// What the files beside a picture say of it.
struct Companions {
    static let largestFile: Int = 1_000_000
    private static let captionField: String = "caption"
    private static let captionEndings: [String] = ["txt", "text", "caption"]
    static let endings: [String] = captionEndings + ["json", "cls"]
    /// Of one array: more than any screen has room for.
    private static let mostElements: Int = 1000

    private(set) var fields: [Field] = []

    static func describes(ending: String) -> Bool {
        endings.contains { ending == $0 || ending.hasSuffix("." + $0) }
    }

    var caption: String? { fields.first { $0.name == Self.captionField && !$0.value.isEmpty }?.value }

    /// The fields as a JSON object, which is how a row keeps them. Empty if there are none.
    var record: [UInt8] {
        guard !fields.isEmpty else { return [] }
        let json = ByteBuffer()
        for field in fields {
            json.append(json.isEmpty ? "{\"" : ",\"")
            json.appendEscaped(field.name)
            json.append("\":\"")
            json.appendEscaped(field.value)
            json.append("\"")
        }
        json.append("}")
        return json.take()
    }

    /// A name that is taken keeps its value.
    mutating func add(_ more: [Field]) {
        let taken = Set(fields.map(\.name))
        fields += more.filter { !taken.contains($0.name) }
    }

    /// False if the file is not what its ending says.
    mutating func add(_ file: [UInt8], ending: String) -> Bool {
        let mark = TextEncoding.utf8ByteOrderMark
        let bytes = file.dropFirst(file.starts(with: mark) ? mark.count : 0)
        if ending.hasSuffix("json") {
            guard let value = bytes.withUnsafeBytes({ try? JSONValue.values(in: $0, keeping: Self.mostElements).first })
            else { return false }
            add(value.fields(.wholeArrays))
        } else {
            // The file of the caption counts for more than a copy in the JSON.
            let name = Self.captionEndings.contains(ending) ? Self.captionField : ending
            fields.removeAll { $0.name == name }
            fields.insert(Field(name: name, value: String(listBytes: bytes).trimmed), at: 0)
        }
        return true
    }
}

/// Names rows by `--name-field`, where each row has fields of its own.
struct CompanionNamer {
    /// What people call the fields that inview has named.
    private static let aliases: [String: [String]] = [
        "txt": ["caption"], "text": ["caption"], "caption": ["captions.1"], "captions": ["captions.1"],
        "category": ["categories"],
    ]

    private let wanted: String?
    private var hasFound: Bool = false
    private var firstNames: [String] = []

    init(wanted: String?) {
        self.wanted = wanted
    }

    /// Nil if no field was asked for, or this row lacks it.
    mutating func name(among fields: [Field]) -> String? {
        guard let wanted = wanted?.lowercased() else { return nil }
        if firstNames.isEmpty { firstNames = fields.map(\.name) }
        for name in [wanted] + (Self.aliases[wanted] ?? []) {
            let exact = fields.first { $0.name.lowercased() == name }
            guard let field = exact ?? fields.first(where: { $0.name.lowercased().hasSuffix("." + name) }) else {
                continue
            }
            hasFound = true
            return field.value.isEmpty ? nil : field.value
        }
        return nil
    }

    /// For when all rows have been named.
    var remark: String? {
        guard let wanted, !hasFound else { return nil }
        let others = firstNames.isEmpty ? "" : "; there are \(FieldChoice.list(names: firstNames))"
        return "--name-field \(wanted): no picture has such a field\(others)"
    }
}
