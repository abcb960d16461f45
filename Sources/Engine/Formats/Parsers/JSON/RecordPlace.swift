import Catalog

/// Where in a JSON document its records are. The document counts as a sequence of values, which covers JSON Lines.
struct RecordPlace {
    enum Step: Hashable {
        case member(String)
        /// Every element of an array, or of an object that is used as a map.
        case each
    }

    /// What a record counts for, by the best of its fields.
    enum Weight {
        /// It has the field that the user named, which outweighs any number of guesses.
        static let named: Double = 1000
        static let picture: Double = 1
        static let unknownAddress: Double = 0.3
        static let otherAddress: Double = 0.01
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
        evidence = weighRecords(throughArrays: true)
    }

    /// Of each record that has any.
    var fields: [[Field]] { records.map { $0.fields() }.filter { !$0.isEmpty } }

    var hasAddress: Bool { evidence >= Weight.unknownAddress }

    /// Whether more of the document could hardly change the answer: a fifth of a whole sample has pictures.
    var isCertain: Bool { records.count >= FieldChoice.sampleSize && evidence >= Double(records.count) / 5 }

    func weighRecords(throughArrays: Bool) -> Double {
        let path = memberNames.map { "." + $0 }.joined()
        // The same few names come in every record, and splitting one into words is slow.
        var meanings: [String: FieldName] = [:]
        var total: Double = 0
        for record in records {
            var best: Double = 0
            for field in record.fields(throughArrays: throughArrays) {
                best = max(best, weigh(field, under: path, meanings: &meanings))
            }
            total += best
        }
        return isOffTopic ? total * Self.offTopicFactor : total
    }

    private func weigh(_ field: Field, under path: String, meanings: inout [String: FieldName]) -> Double {
        if let urlField {
            let wholePath = "\(path).\(field.name)".lowercased()
            if wholePath.hasSuffix("." + urlField.lowercased()) { return Weight.named }
        }
        let traits = ValueTraits(field.value)
        guard traits.isAddress else { return 0 }
        let meaning = meanings[field.name] ?? FieldName(field.name)
        meanings[field.name] = meaning
        if meaning.saysSomethingElse || traits.isPage { return Weight.otherAddress }
        if meaning.saysPicture || traits.isPicture { return Weight.picture }
        return Weight.unknownAddress
    }

    private var memberNames: [String] {
        var names: [String] = []
        for case .member(let name) in steps {
            names.append(name)
        }
        return names
    }

    /// Whether the records lie under a name that says they are something else. "pages" may be those of the results.
    private var isOffTopic: Bool {
        guard let name = memberNames.last, !name.hasPrefix("page") else { return false }
        let meaning = FieldName(name)
        return meaning.words.count == 1 && meaning.saysSomethingElse
    }
}
