import Catalog
import Support

/// Where in a JSON document its records are. The document counts as a sequence of values, which covers JSON Lines.
struct RecordPlace {
    enum Step: Hashable {
        case member(String)
        /// Every element of an array, or of an object that is used as a map.
        case each
    }

    /// What a record counts for when it has the field that the user named.
    private static let namedWeight: Double = 1000

    private(set) var steps: [Step] = []
    private(set) var records: [JSONValue.Element]
    /// How many of the records seem to hold a picture.
    private(set) var evidence: Double = 0
    private let urlField: String?

    init(in values: [JSONValue], urlField: String?) {
        self = RecordPlace(steps: [], records: values.map { (nil, $0) }, urlField: urlField).best()
    }

    private init(steps: [Step], records: [JSONValue.Element], urlField: String?) {
        (self.steps, self.records, self.urlField) = (steps, Array(records.prefix(FieldChoice.sampleSize)), urlField)
        evidence = evidence(throughArrays: true)
    }

    var fields: [[Field]] { records.map { Self.fields(of: $0, throughArrays: true) } }

    /// Whether more of the document could hardly change the answer.
    var isCertain: Bool { records.count >= FieldChoice.sampleSize && evidence >= Double(records.count) / 5 }

    private static func fields(of record: JSONValue.Element, throughArrays: Bool) -> [Field] {
        let own = record.value.fields(throughArrays: throughArrays)
        guard let key = record.key, !own.contains(where: { $0.name == JSONValue.keyField }) else { return own }
        return [Field(name: JSONValue.keyField, value: key)] + own
    }

    private func evidence(throughArrays: Bool) -> Double {
        let members = steps.compactMap { if case .member(let name) = $0 { name } else { nil } }
        let (context, path) = (members.last ?? "", members.map { "." + $0 }.joined())
        let isAboutSomethingElse =
            FieldName(context).words.count == 1 && FieldName(context).saysSomethingElse && !context.hasPrefix("page")
        var meanings: [String: FieldName] = [:]
        let weights = records.map { record in
            Self.fields(of: record, throughArrays: throughArrays).map { field -> Double in
                if let wanted = urlField?.lowercased(), (path + "." + field.name).lowercased().hasSuffix("." + wanted) {
                    return Self.namedWeight
                }
                let value = Value(field.value)
                guard value.isAddress else { return 0 }
                let meaning = meanings[field.name] ?? FieldName(field.name)
                meanings[field.name] = meaning
                return meaning.saysSomethingElse || value.isPage
                    ? 0.01 : value.isPicture || meaning.saysPicture ? 1 : 0.3
            }.max() ?? 0
        }
        return weights.reduce(0, +) * (isAboutSomethingElse ? 0.1 : 1)
    }

    private var isNamed: Bool {
        records.prefix(20).flatMap { $0.value.fields() }.contains { field in
            let meaning = FieldName(field.name)
            return meaning.titleScore >= 1 && !meaning.saysPerson && !field.value.isEmpty && !Value(field.value).isWeb
        }
    }

    private func best() -> RecordPlace {
        guard steps.count < 12, evidence > 0 || records.count == 1 else { return self }
        let inner = collections(in: records.map(\.value), at: steps).map { $0.best() }
        let isOneArray = steps.isEmpty && records.count == 1 && records[0].value.isArray
        guard let rival = inner.sorted(by: { $0.evidence > $1.evidence }).first, rival.evidence > 0 || isOneArray else {
            return self
        }
        let direct = evidence(throughArrays: false)
        if rival.evidence >= Self.namedWeight, evidence < Self.namedWeight { return rival }
        // One value at the top is an envelope, unless it has a picture of its own and nothing better inside.
        if steps.isEmpty, records.count == 1 {
            return isOneArray || rival.evidence >= direct || direct < 1 ? rival : self
        }
        // Lists of lists are opened; rows such as ["name", "url"] are not.
        if records.allSatisfy(\.value.isArray) {
            let isAllPictures = rival.records.allSatisfy { $0.value.text.map { Value($0).isAddress } ?? true }
            return isAllPictures ? rival : self
        }
        // Albums of named photos are opened; a product with its sizes or views is one row.
        return direct < rival.evidence / 2 && direct < evidence / 2 && (rival.isNamed || !isNamed) && !rival.areSizes
            ? rival : self
    }

    private var areSizes: Bool {
        !isNamed && records.allSatisfy { $0.value.elements.contains { $0.key == "width" || $0.key == "size" } }
    }

    /// The arrays and maps that can be reached from these values through names alone.
    private func collections(in values: [JSONValue], at path: [Step]) -> [RecordPlace] {
        let elements = values.filter { $0.isArray || (values.count == 1 && Self.isMap($0)) }.flatMap(\.elements)
        var found = elements.isEmpty ? [] : [RecordPlace(steps: path + [.each], records: elements, urlField: urlField)]
        guard path.count < 12 else { return found }
        var (order, members): ([String], [String: [JSONValue]]) = ([], [:])
        for (key, value) in values.flatMap(\.elements) where value.text == nil {
            guard let key else { continue }
            if members[key] == nil { order.append(key) }
            members[key, default: []].append(value)
        }
        for key in order.prefix(50) { found += collections(in: members[key] ?? [], at: path + [.member(key)]) }
        return found
    }

    /// Whether an object's names are data: its values are all of one kind.
    private static func isMap(_ value: JSONValue) -> Bool {
        let elements = value.elements
        guard value.isObject, !elements.isEmpty else { return false }
        let texts = elements.compactMap(\.value.text)
        if texts.count * 2 > elements.count {
            let addresses = elements.filter { Value($0.value.text ?? "").isAddress || Value($0.key ?? "").isWeb }
            let areFieldNames = addresses.allSatisfy {
                FieldName($0.key ?? "").saysAddress
                    || FieldName($0.key ?? "").isOnlyAboutAddresses && $0.key?.contains(where: \.isNumber) == false
            }
            let hasTitle = elements.contains {
                ["title", "name"].contains($0.key) && $0.value.text.map { !Value($0).isAddress } == true
            }
            return addresses.count * 3 > texts.count && !areFieldNames && !hasTitle
        }
        let shapes = elements.map { Set($0.value.elements.compactMap(\.key)) }
        if elements.allSatisfy(\.value.isArray) {
            return elements.count > 1
                && elements.allSatisfy {
                    $0.value.elements.allSatisfy { $0.value.text.map { Value($0).isAddress } ?? false }
                }
        }
        let isAlike =
            shapes.count { $0.intersection(shapes[0]).count * 2 > min($0.count, shapes[0].count) } * 3 > elements.count
            * 2
        return isAlike
            && (elements.count > 1 || elements[0].value.elements.contains { Value($0.value.text ?? "").isAddress })
    }
}
