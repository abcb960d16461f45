import Catalog

/// Which fields are on screen with each row, and their values.
package struct FieldsState: Sendable {
    /// All that the meaning of the names depends on.
    struct Basis: Equatable {
        let names: [String]
        let besideName: String?
        let sampleSize: Int
        let hasEnded: Bool
    }

    package private(set) var shown: [FieldRef] = []
    /// The field of the second picture.
    package private(set) var beside: Column?
    var besideName: String?
    /// Where no other is shown, and until the user has chosen some.
    var showsSortField: Bool = true
    var inView: FieldsInView = FieldsInView()
    /// Whether the names on the command line have been found in the list.
    var hasCheckedOptions: Bool = false
    /// How many rows there were when they were last looked for.
    var checkedCount: Int = 0
    private var basis: Basis?

    init(besideName: String?) {
        self.besideName = besideName
    }

    /// Those that each row in view has to be asked for.
    var columnsOfRows: [Column] { shown.listedColumns + [beside].compactMap(\.self) }

    /// A name that the first rows lack is taken as it is, since a later row may have it.
    mutating func resolve(_ names: [String], in list: ListProgress) {
        let sampleSize = min(list.rows.count, Schema.usualSample)
        let latest = Basis(names: names, besideName: besideName, sampleSize: sampleSize, hasEnded: list.hasEnded)
        guard latest != basis else { return }
        basis = latest
        shown = []
        beside = nil
        guard !names.isEmpty || besideName != nil else { return }
        let schema = Schema(of: list.rows)
        shown = names.map(schema.guess)
        // Here `url` can only mean the list's, since inview's own is the first picture.
        beside = besideName.map { schema.guess(named: FieldRef.name(ofListed: $0)).column }
    }
}
