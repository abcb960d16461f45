/// What the name of a field means, wherever the user may give one.
package enum FieldRef: Equatable, Sendable {
    /// What inview knows of every row, in any list.
    package enum Own: String, CaseIterable, Sendable { case name, url, index, mark, record }

    case own(Own)
    case listed(Column)

    /// Before a name, it means the list's field and never inview's own.
    package static let listPrefix: String = "field:"

    package var column: Column {
        switch self {
        case .own(let own): Column(name: own.rawValue, kind: own == .index ? .number : .text)
        case .listed(let column): column
        }
    }

    /// As the user has to write it.
    package var name: String {
        switch self {
        case .own(let own): own.rawValue
        case .listed(let column): Self.name(ofListed: column.name)
        }
    }

    package static func name(ofListed name: String) -> String {
        Own(rawValue: name) == nil ? name : listPrefix + name
    }
}

extension [FieldRef] {
    /// Those that have to be read from the list.
    package var listedColumns: [Column] {
        compactMap { if case .listed(let column) = $0 { column } else { nil } }
    }
}
