import Catalog
import Support

/// Where in a JSON document its records are. The document counts as a sequence of values, which covers JSON Lines.
struct RecordPlace {
    enum Step: Hashable {
        case member(String)
        /// Every element of an array, or of an object that is used as a map.
        case each

        /// `key` has its escapes, and is nil in an array.
        @inline(__always)
        func leads(toElementWith key: RawBytes?) -> Bool {
            guard case .member(let name) = self else { return true }
            return key.map(JSONValue.decoded) == name
        }
    }

    /// What a record counts for, by the best of its fields.
    enum Weight {
        /// It has the field that the user named, which outweighs any number of guesses.
        static let named: Double = 1000
        static let picture: Double = 1
        static let unknownAddress: Double = 0.3
        static let otherAddress: Double = 0.01
    }

    /// What a field's name alone says.
    private enum NameVerdict {
        case namedByUser
        case picture
        case somethingElse
        case nothing
    }

    /// What is left of the evidence under a name such as "users".
    private static let offTopicFactor: Double = 0.1

    /// The way from a value at the top to the records.
    let steps: [Step]
    /// The first of them.
    let records: [JSONValue.Element]
    let urlField: String?
    /// How many of the records seem to hold a picture.
    private(set) var evidence: Double = 0

    /// The likeliest place in a document that starts with these values.
    static func find(in values: [JSONValue], urlField: String?) -> RecordPlace {
        let records = values.map { JSONValue.Element(key: nil, value: $0) }
        return RecordPlace(steps: [], records: records, urlField: urlField).bestAtOrBelow()
    }

    init(steps: [Step], records: [JSONValue.Element], urlField: String?) {
        self.steps = steps
        self.records = Array(records.prefix(FieldChoice.sampleSize))
        self.urlField = urlField
        evidence = weighRecords(.startsOfArrays)
    }

    /// The place that these steps lead to.
    init(at steps: some Sequence<Step>, in values: [JSONValue], urlField: String?) {
        self.init(steps: Array(steps), records: Self.elements(at: steps, in: values), urlField: urlField)
    }

    static func elements(at steps: some Sequence<Step>, in values: [JSONValue]) -> [JSONValue.Element] {
        var records = values.map { JSONValue.Element(key: nil, value: $0) }
        for step in steps {
            records = records.flatMap(\.value.elements)
            if case .member(let name) = step { records.removeAll { $0.key != name } }
        }
        return records
    }

    var hasFields: Bool { records.contains { !$0.fields().isEmpty } }

    /// Of each record that has any. The `named` are among them, however far into an array they lie.
    func fields(including named: [String] = []) -> [[Field]] {
        var all: [[Field]] = []
        for record in records {
            var fields = record.fields()
            for name in named where !fields.contains(where: { $0.name == name }) {
                guard let text = record.value.value(at: FieldPath(name).steps)?.text else { continue }
                fields.append(Field(name: name, value: text))
            }
            if !fields.isEmpty { all.append(fields) }
        }
        return all
    }

    /// Whether the user's field is the array itself, whose elements are bare addresses.
    var isArrayNamedByUser: Bool {
        isNamedByUser(memberNames) && records.contains { !$0.value.isCollection }
    }

    /// Whether the records are the elements of one array, which is a member of the document or of an object in it.
    func isOneArray(in document: JSONValue) -> Bool {
        guard !memberNames.isEmpty, steps.count == memberNames.count + 1 else { return false }
        return document.value(at: memberNames)?.isArray ?? false
    }

    var hasAddress: Bool { evidence >= Weight.unknownAddress }

    /// Whether more of the document could hardly change the answer: a fifth of a whole sample has pictures.
    var isCertain: Bool { records.count >= FieldChoice.sampleSize && evidence >= Double(records.count) / 5 }

    var memberNames: [String] {
        var names: [String] = []
        for case .member(let name) in steps {
            names.append(name)
        }
        return names
    }

    func weighRecords(_ reach: JSONValue.Reach) -> Double {
        // The same few names come in every record, and judging one is slow.
        var verdicts: [String: NameVerdict] = [:]
        var total: Double = 0
        for record in records {
            var best: Double = 0
            for field in record.fields(reach) {
                best = max(best, weigh(field, verdicts: &verdicts))
            }
            total += best
        }
        return isOffTopic && total < Weight.named ? total * Self.offTopicFactor : total
    }

    private func weigh(_ field: Field, verdicts: inout [String: NameVerdict]) -> Double {
        let couldBeAddress = field.value.utf8.contains { $0.is("/") || $0.is(".") }
        guard couldBeAddress || urlField != nil else { return 0 }
        let verdict = verdicts[field.name] ?? judge(name: field.name)
        verdicts[field.name] = verdict
        if verdict == .namedByUser { return Weight.named }

        let traits = ValueTraits(field.value)
        guard traits.isAddress else {
            return verdict == .picture && field.value.couldBeRelativePath ? Weight.otherAddress : 0
        }
        if verdict == .somethingElse || traits.isPage { return Weight.otherAddress }
        if verdict == .picture || traits.isPicture { return Weight.picture }
        return Weight.unknownAddress
    }

    private func judge(name: String) -> NameVerdict {
        let isBareElement = name == JSONValue.wholeField
        if isNamedByUser(memberNames + [name]) || (isBareElement && isNamedByUser(memberNames)) { return .namedByUser }
        let meaning = FieldName(name)
        if meaning.saysSomethingElse { return .somethingElse }
        return meaning.saysPicture ? .picture : .nothing
    }

    private func isNamedByUser(_ path: [String]) -> Bool {
        guard let urlField else { return false }
        let wholePath = path.map { "." + $0 }.joined()
        return wholePath.lowercased().hasSuffix("." + urlField.lowercased())
    }

    /// Whether the records lie under a name that says they are something else. "pages" may be those of the results.
    private var isOffTopic: Bool {
        guard let name = memberNames.last, !name.hasPrefix("page") else { return false }
        let meaning = FieldName(name)
        return meaning.words.count == 1 && meaning.saysSomethingElse
    }
}
