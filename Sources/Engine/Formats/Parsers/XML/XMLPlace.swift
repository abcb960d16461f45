import Catalog

/// Which of a document's elements are its records.
struct XMLPlace {
    /// What a record holds, from the least to the most promising.
    private enum Holding: Comparable {
        case noAddress
        case otherAddress
        case picture
    }

    /// Of a document that is no list, in the message about it.
    private static let fieldsOutlined: Int = 3
    private static let longestValueOutlined: Int = 60

    /// The tags from the root to a record.
    let path: [String]
    /// The first of them.
    let records: [XMLRecord]
    /// How many of those seem to hold a picture, or have the field that the user named.
    let pictureCount: Int
    let addressCount: Int
    let isRepeated: Bool

    /// The repeated element with the most pictures, or else the whole document as one record.
    init(likeliestIn root: XMLTree, urlField: String?) {
        let repeated = Self.best(inside: [root], at: [root.tag], urlField: urlField)
        if let repeated, repeated.hasPictures {
            self = repeated
            return
        }
        let whole = XMLPlace(path: [root.tag], elements: [root], isRepeated: false, urlField: urlField)
        if let repeated, repeated.addressCount > 0 || !whole.hasPictures {
            self = repeated
        } else {
            self = whole
        }
    }

    /// The elements with a tag, which need not repeat. Without one, it is the likeliest.
    init(ofTag tag: String?, in root: XMLTree, urlField: String?) {
        // Feeds have their entries in the root, or in one element below it.
        for parents in [[root], root.children] {
            guard let tag, let parent = parents.first(where: { $0.children.contains { $0.tag == tag } }) else {
                continue
            }
            let above = parent.tag == root.tag ? [root.tag] : [root.tag, parent.tag]
            let elements = parent.children.filter { $0.tag == tag }
            self.init(path: above + [tag], elements: elements, isRepeated: true, urlField: urlField)
            return
        }
        self.init(likeliestIn: root, urlField: urlField)
    }

    init(path: [String], elements: [XMLTree], isRepeated: Bool, urlField: String?) {
        self.path = path
        self.isRepeated = isRepeated
        let first = elements.prefix(FieldChoice.sampleSize).flatMap(\.withInnerRecords)
        records = first.prefix(FieldChoice.sampleSize).map(XMLRecord.init)
        // The same few names come in every record, and splitting one into words is slow.
        var meanings: [String: FieldName] = [:]
        var holdings: [Holding] = []
        for record in records {
            holdings.append(Self.holding(of: record, at: path, urlField: urlField, meanings: &meanings))
        }
        pictureCount = holdings.count { $0 == .picture }
        addressCount = holdings.count { $0 > .noAddress }
    }

    var hasPictures: Bool { pictureCount > 0 }
    var isList: Bool { isRepeated || hasPictures }
    /// Whether more of the document could hardly change the answer.
    var isCertain: Bool { isRepeated && (hasPictures || addressCount >= FieldChoice.sampleSize) }

    /// Its first values, which for a server's error are the cause.
    var outline: String {
        let fields = records.flatMap(\.fields).prefix(Self.fieldsOutlined)
        return fields.map { "; \($0.name): \($0.value.prefix(Self.longestValueOutlined))" }.joined()
    }

    private static func holding(
        of record: XMLRecord, at path: [String], urlField: String?, meanings: inout [String: FieldName]
    ) -> Holding {
        let wanted = urlField.map { "." + XMLRecord.withoutPrefixes($0).lowercased() }
        let tag = path[path.count - 1].localName
        var best = Holding.noAddress
        for value in record.values {
            let name = "\(tag).\(value.field)"
            if let wanted, ".\(name)".lowercased().hasSuffix(wanted) { return .picture }
            let traits = ValueTraits(value.text)
            guard traits.isAddress else { continue }
            let meaning = meanings[name] ?? FieldName(name)
            meanings[name] = meaning
            let isPicture = (traits.isPicture || meaning.saysPicture) && !traits.isPage && !meaning.saysSomethingElse
            if isPicture, wanted == nil { return .picture }
            best = .otherAddress
        }
        return best
    }
}
