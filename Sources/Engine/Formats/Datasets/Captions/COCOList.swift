import Catalog
import Support

/// COCO's annotations as the list itself. Its `images` are read as any JSON is, and the rest gives them fields.
enum COCOList {
    private static let annotatedFields: [String] = ["caption", "captions", "category", "categories"]

    /// Whoever says where the files are wants those, and not the addresses beside their names.
    static func heedingBase(_ given: ListOptions, at place: RecordPlace) -> ListOptions {
        guard given.base != nil, given.urlField == nil, COCO.hasRecords(at: place) else { return given }
        var options = given
        if place.records.first?.value.value(at: ["file_name"]) != nil { options.urlField = "file_name" }
        return options
    }

    /// Whether the names are to come from the annotations, which follow the images.
    static func awaitsNames(at place: RecordPlace, options: ListOptions) -> Bool {
        guard COCO.hasRecords(at: place), let wanted = options.nameField?.lowercased() else { return false }
        let isOwn = place.fields().joined().contains { $0.name.lowercased() == wanted }
        return !isOwn && annotatedFields.contains(FieldPath(wanted).family)
    }

    /// Holds the rows back until the document has ended.
    static func readWithNames(_ input: ListInput, into sink: RowSink) throws {
        var options = sink.options
        options.nameField = nil
        options.asksAboutFields = true
        var table = RowTable()
        let unnamed = RowSink(options: options) { event in
            if case .rows(let batch) = event { table.append(batch) }
        }
        try JSONList.read(input, into: unnamed)
        try unnamed.flush()

        var namer = CompanionNamer(wanted: sink.options.nameField)
        try sink.begin(.json, annotations: unnamed.annotations)
        for index in 0..<table.count {
            let (batch, offset) = table.locate(index)
            let name = namer.name(among: table.fields(at: index)) ?? table[index].name
            try sink.add(name: name, address: table[index].entry, record: Array(batch.record(at: offset)))
        }
        if let remark = namer.remark { try sink.notice(remark) }
    }
}
