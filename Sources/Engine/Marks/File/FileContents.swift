import Catalog
import Support

/// Which lines count in a marks file. What to write is the difference between what it holds and what it should.
struct FileContents: Equatable {
    enum Position: Equatable {
        case nowhere
        case asSaved
        case row(RowIndex)
    }

    /// Lines of earlier runs, by their number in `SavedMarks`.
    var savedLines: RowSet = RowSet()
    /// The marks with a line of this run.
    var withDetails: MarkSet = MarkSet()
    var withoutDetails: MarkSet = MarkSet()
    var view: SavedView = SavedView()
    var position: Position = .nowhere
    /// How many saved lines have given way to others.
    var supersededCount: Int = 0

    init() {}

    init(of saved: SavedMarks) {
        savedLines = RowSet(all: saved.marks.count)
        position = saved.position == nil ? .nowhere : .asSaved
        view = saved.view
    }

    var markCount: Int { savedLines.count + withDetails.rows.count + withoutDetails.rows.count }
    var hasView: Bool { view != SavedView() }

    /// The lines that the other lacks.
    func subtracting(_ other: FileContents) -> FileContents {
        var rest = FileContents()
        rest.savedLines = savedLines.subtracting(other.savedLines)
        rest.withDetails = withDetails.subtracting(other.withDetails)
        rest.withoutDetails = withoutDetails.subtracting(other.withoutDetails)
        if position != other.position { rest.position = position }
        return rest
    }

    /// Whether a row that stays marked gets another line.
    func replacesLines(of old: FileContents) -> Bool {
        supersededCount != old.supersededCount || !withDetails.rows.intersection(old.withoutDetails.rows).isEmpty
    }
}

/// Spells out the lines that `FileContents` only number.
struct Speller {
    /// Often enough to stop within a few milliseconds.
    private static let linesBetweenCheckpoints: Int = 4096

    let saved: SavedMarks
    let census: Census
    let table: any RowSource
    let checkpoint: Checkpoint

    func version(for contents: FileContents) -> SavedMarks.Version {
        let hasNewLabels = !contents.withDetails.labelled.isEmpty || !contents.withoutDetails.labelled.isEmpty
        let hasSavedLabels =
            saved.version == .withLabels && contents.savedLines.contains(where: { saved.marks[$0].label != nil })
        return contents.hasView || hasNewLabels || hasSavedLabels ? .withLabels : .plain
    }

    /// In the list's order.
    func writeMarks(of contents: FileContents, as sign: MarkLine.Sign, to writer: LineWriter) throws {
        var savedLines = Array(contents.savedLines)[...]
        func writeSavedLines(upTo row: RowIndex) throws {
            while let number = savedLines.first, saved.marks[number].index <= row {
                try writer.write(sign) { saved.describe(number, to: $0) }
                savedLines.removeFirst()
            }
        }
        for row in contents.withDetails.rows.union(contents.withoutDetails.rows) {
            try writeSavedLines(upTo: row)
            let details = contents.withDetails.rows.contains(row) ? census[row].details : nil
            let label = contents.withDetails.label(of: row) ?? contents.withoutDetails.label(of: row)
            try write(row, as: sign, details: details, label: label, to: writer)
            if writer.lineCount.isMultiple(of: Self.linesBetweenCheckpoints) { try checkpoint() }
        }
        try writeSavedLines(upTo: .max)
    }

    func writePosition(of contents: FileContents, to writer: LineWriter) throws {
        switch contents.position {
        case .nowhere: break
        case .asSaved: try writer.write(.position) { saved.describePosition(to: $0) }
        case .row(let row): try write(row, as: .position, details: nil, label: nil, to: writer)
        }
    }

    private func write(
        _ row: RowIndex, as sign: MarkLine.Sign, details: Mark.Details?, label: String?, to writer: LineWriter
    ) throws {
        try writer.write(sign) { try MarkLine.describe(row, of: table, details: details, label: label, to: $0) }
    }
}
