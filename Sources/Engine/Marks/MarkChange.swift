import Support

/// One line of a marks file: a sign, a row number from 1, an address and a name, with tabs between.
struct MarkChange: Equatable {
    enum Kind: String {
        case marked = "+"
        case unmarked = "-"
        case position = "@"
    }

    let kind: Kind
    let mark: Mark

    init(_ kind: Kind, _ mark: Mark) {
        self.kind = kind
        self.mark = mark
    }

    /// Nil if the line is damaged.
    init?(line: ArraySlice<UInt8>) {
        let fields = line.tabSeparatedFields
        guard fields.count == 4, let kind = Kind(rawValue: fields[0]) else { return nil }
        guard let rowNumber = Int(fields[1]), rowNumber > 0 else { return nil }
        self.init(kind, Mark(index: rowNumber - 1, address: fields[2], name: fields[3]))
    }

    var line: String {
        "\(kind.rawValue)\t\(mark.index + 1)\t\(mark.address)\t\(mark.name)\n"
    }
}

/// What a series of changes comes to.
struct SavedMarks: Equatable {
    var marks: Set<Mark> = []
    var position: Mark?

    mutating func apply(_ change: MarkChange) {
        switch change.kind {
        case .marked: marks.insert(change.mark)
        case .unmarked: marks.remove(change.mark)
        case .position: position = change.mark
        }
    }
}
