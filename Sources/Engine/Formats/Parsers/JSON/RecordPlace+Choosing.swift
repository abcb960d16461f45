import Catalog

/// Decides between taking these records as the rows and going into the collections inside them.
extension RecordPlace {
    // These keep the search short in a document of any shape.
    private static let mostSteps: Int = 12
    private static let mostMembersTried: Int = 50
    private static let recordsCheckedForTitles: Int = 20

    func bestAtOrBelow() -> RecordPlace {
        guard steps.count < Self.mostSteps else { return self }
        guard evidence > 0 || records.count == 1 else { return self }
        let candidates = collections(in: records.map(\.value), at: steps).map { $0.bestAtOrBelow() }
        guard let inner = candidates.max(by: { $0.evidence < $1.evidence }) else { return self }
        return shouldGiveWay(to: inner) ? inner : self
    }

    private func shouldGiveWay(to inner: RecordPlace) -> Bool {
        let isWholeDocument = steps.isEmpty && records.count == 1
        if isWholeDocument, records[0].value.isArray { return true }
        guard inner.evidence > 0 else { return false }
        let onlyInnerHasNamedField = inner.evidence >= Weight.named && evidence < Weight.named
        if onlyInnerHasNamedField { return true }

        let ownEvidence = weighRecords(throughArrays: false)
        // One value at the top is an envelope, unless it has a picture of its own and nothing better inside.
        if isWholeDocument { return ownEvidence < Weight.picture || inner.evidence >= ownEvidence }
        // Lists of lists are opened; rows such as ["name", "url"] are not.
        if records.allSatisfy(\.value.isArray) {
            return inner.records.allSatisfy { $0.value.isCollection || $0.value.isAddress }
        }
        // Albums of named photos are opened; a product with its sizes or views is one row.
        let picturesAreInside = ownEvidence < inner.evidence / 2 && ownEvidence < evidence / 2
        guard picturesAreInside else { return false }
        if inner.hasTitles { return true }
        return !hasTitles && !inner.areSizes
    }

    private var hasTitles: Bool {
        let fields = records.prefix(Self.recordsCheckedForTitles).flatMap { $0.value.fields() }
        return fields.contains { field in
            let meaning = FieldName(field.name)
            guard meaning.titleScore >= 1, !meaning.saysPerson else { return false }
            return !field.value.isEmpty && !ValueTraits(field.value).isWeb
        }
    }

    private var areSizes: Bool {
        records.allSatisfy { record in
            record.value.elements.contains { $0.key == "width" || $0.key == "size" }
        }
    }

    /// The arrays and maps that can be reached from these values through names alone.
    private func collections(in values: [JSONValue], at path: [Step]) -> [RecordPlace] {
        var found: [RecordPlace] = []
        let lists = values.filter { $0.isArray || (values.count == 1 && $0.isMap) }
        let elements = lists.flatMap(\.elements)
        if !elements.isEmpty {
            found.append(RecordPlace(steps: path + [.each], records: elements, urlField: urlField))
        }
        guard path.count < Self.mostSteps else { return found }

        var names: [String] = []
        var members: [String: [JSONValue]] = [:]
        for element in values.flatMap(\.elements) where element.value.isCollection {
            guard let name = element.key else { continue }
            if members[name] == nil { names.append(name) }
            members[name, default: []].append(element.value)
        }
        for name in names.prefix(Self.mostMembersTried) {
            found += collections(in: members[name] ?? [], at: path + [.member(name)])
        }
        return found
    }
}
