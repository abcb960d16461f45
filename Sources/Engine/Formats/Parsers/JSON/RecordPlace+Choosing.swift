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
        var candidates = collections(in: records.map(\.value), at: steps).map { $0.bestAtOrBelow() }
        // However many citations or sizes one painting has, they do not outweigh its picture.
        if isOneNamedPicture { candidates.removeAll { $0.isMereLinks || $0.isMapOfSizes } }
        // One record's own photos come before its comments, however many of those have pictures.
        let ownPictures = candidates.filter(areOwnPictures)
        if !ownPictures.isEmpty { candidates = ownPictures }
        guard let inner = candidates.max(by: { $0.evidence < $1.evidence }) else { return self }
        return shouldGiveWay(to: inner) ? inner : self
    }

    private var isWholeDocument: Bool { steps.isEmpty && records.count == 1 }

    private var isOneNamedPicture: Bool {
        guard isWholeDocument, urlField == nil, let own = OwnPicture(of: records[0].value) else { return false }
        return own.isSubject && !own.name.isEmpty
    }

    /// Whether they are an array called something like "photos", in a document that has an id and so is no envelope.
    private func areOwnPictures(_ inner: RecordPlace) -> Bool {
        guard isWholeDocument, urlField == nil, inner.evidence >= Weight.picture, !inner.areSizes else { return false }
        let array = FieldPath(steps: inner.memberNames)
        let meaning = FieldName(array.name)
        guard meaning.saysPicture, !meaning.saysSmall, !meaning.saysDecoration, !array.leadsElsewhere else {
            return false
        }
        return records[0].value.value(at: array.parents + ["id"]) != nil
    }

    /// Whether the records have no titles, and neither their array's name nor any field speaks of pictures.
    private var isMereLinks: Bool {
        if FieldName(memberNames.last ?? "").saysPicture || hasTitles { return false }
        return !fields().joined().contains { field in
            let traits = ValueTraits(field.value)
            return traits.isPicture || (traits.isAddress && FieldName(field.name).saysPicture)
        }
    }

    private func shouldGiveWay(to inner: RecordPlace) -> Bool {
        if isWholeDocument, records[0].value.isArray { return true }
        guard inner.evidence > 0 else { return false }
        let onlyInnerHasNamedField = inner.evidence >= Weight.named && evidence < Weight.named
        if onlyInnerHasNamedField { return true }

        let ownEvidence = weighRecords(.noArrays)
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

    var hasTitles: Bool {
        let fields = records.prefix(Self.recordsCheckedForTitles).flatMap { $0.value.fields() }
        return fields.contains { field in
            let meaning = FieldName(field.name)
            guard meaning.titleScore >= 1, !meaning.saysPerson, !meaning.saysTechnicality else { return false }
            return !field.value.isEmpty && !ValueTraits(field.value).isWeb
        }
    }

    /// Such as `{"web": {"url": …, "width": …}, "full": …}`.
    private var isMapOfSizes: Bool {
        let keys = records.compactMap(\.key).map(FieldName.init)
        return areSizes && keys.contains { $0.isOnlyAboutAddresses && ($0.saysLarge || $0.saysSmall) }
    }

    private var areSizes: Bool { records.allSatisfy(\.value.isSize) }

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
