import Catalog
import Support

/// What the start of a JSON document shows: where its records are, and what lies around them.
struct JSONOutline {
    /// The values at the top, as far as they have been read.
    let values: [JSONValue]
    let place: RecordPlace
    /// Nil unless the records are arrays, and the document says what their elements are called.
    let columnNames: ColumnNames?

    /// Reads ahead until the place is clear. Nil if the document is broken before its first address.
    static func read(from input: ListInput, urlField: String?) throws -> JSONOutline? {
        var judgedCount: Int?
        var latest: JSONOutline?
        // Judging is slow, so it is done once for each length of the sample.
        func outline(of bytes: RawBytes) -> JSONOutline? {
            if judgedCount == bytes.count { return latest }
            judgedCount = bytes.count
            if let values = try? JSONValue.values(in: bytes) {
                latest = JSONOutline(values, urlField: urlField)
            } else {
                latest = nil
            }
            return latest
        }
        try input.sample(
            until: { outline(of: $0)?.place.isCertain ?? true },
            settlingFor: { outline(of: $0)?.place.hasAddress ?? false })

        // If the document is columns, its first row needs its last column.
        func prospect(of bytes: RawBytes) -> JSONColumns.Prospect {
            outline(of: bytes).map(JSONColumns.prospect) ?? .notColumns
        }
        while prospect(of: input.pending) == .shortColumns {
            guard readMore(of: input) else { break }
        }
        if prospect(of: input.pending) == .unlikely {
            // What is there to be read is read, but the rows of a slow list do not wait.
            try input.sample(until: { _ in false }, settlingFor: { _ in true })
        }
        if prospect(of: input.pending) == .longColumns {
            while readMore(of: input) {}
        }
        return outline(of: input.pending)
    }

    /// False at the end, and at a failure, which the input keeps until the rows before it have been read.
    private static func readMore(of input: ListInput) -> Bool {
        (try? input.fill(limit: Limits.listBytes)) ?? false
    }

    private init(_ values: [JSONValue], urlField: String?) {
        self.values = values
        let likeliest = RecordPlace.find(in: values, urlField: urlField)
        // Rows that hold nothing but addresses look like lists to be opened, until their columns turn out to have names.
        if likeliest.steps.suffix(2) == [.each, .each] {
            let rows = RecordPlace(at: likeliest.steps.dropLast(), in: values, urlField: urlField)
            if let names = ColumnNames(of: rows, in: values) {
                place = rows
                columnNames = names
                return
            }
        }
        place = likeliest
        columnNames = ColumnNames(of: likeliest, in: values)
    }

    /// The objects on the way to the records, from the top down, if the document is one value.
    var holders: [(names: [String], object: JSONValue)] {
        guard values.count == 1, let top = values.first else { return [] }
        let names = place.memberNames
        var holders: [(names: [String], object: JSONValue)] = []
        for count in 0...names.count {
            let way = Array(names.prefix(count))
            guard let object = top.value(at: way), object.isObject else { break }
            holders.append((names: way, object: object))
        }
        return holders
    }

    func chooseFields(options: ListOptions) throws -> FieldChoice {
        var options = options
        // `--url-field images` names the array, and its elements have no names of their own.
        if place.isArrayNamedByUser { options.urlField = JSONValue.wholeField }
        var records = place.fields(including: [options.urlField, options.nameField].compactMap { $0 })
        if let columnNames { records = columnNames.naming(records) }
        return try FieldChoice(from: records, options: options)
    }

    /// Whether `--url-field` with this path would give each element of an array in the records a row.
    func canOpen(_ family: String) -> Bool {
        let opened = RecordPlace.find(in: values, urlField: family)
        return opened.steps.count > place.steps.count && opened.steps.starts(with: place.steps)
    }
}
