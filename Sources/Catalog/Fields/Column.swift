/// One of the things that a list says about each of its rows.
package struct Column: Hashable, Sendable {
    package enum Kind: Sendable {
        case text, number, boolean
        /// No value has been seen, so each is taken for what it looks like.
        case unknown
    }

    package let name: String
    package var kind: Kind
    /// Decides only for a number that could be read both ways, such as `1,250`.
    package var decimalMark: DecimalMark = .point
    /// Whether it stands for all the elements of an array, with commas between.
    package var isArray: Bool = false

    package init(name: String, kind: Kind) {
        self.name = name
        self.kind = kind
    }
}

package enum DecimalMark: Sendable {
    case point, comma
}

/// One value of a record. A nested one's name is its path, such as `urls.full`.
package struct Field: Equatable, Sendable {
    package let name: String
    package let value: String

    package init(name: String, value: String) {
        self.name = name
        self.value = value
    }

    /// `tags` for `tags.2`, and `boxes.label` for `boxes.1.label`. Nil unless it lies in an array.
    package static func arrayName(of name: String) -> String? {
        guard name.utf8.contains(UInt8(ascii: ".")) else { return nil }
        let steps = name.split(separator: ".", omittingEmptySubsequences: false)
        let named = steps.prefix(1) + steps.dropFirst().filter { Int($0) == nil }
        return named.count < steps.count ? named.joined(separator: ".") : nil
    }

    /// An array as one value: the elements that are not empty. Nil if there are none.
    package static func text(ofArray elements: [String]) -> String? {
        let filled = elements.filter { !$0.isEmpty }
        return filled.isEmpty ? nil : filled.joined(separator: ", ")
    }
}

package enum WantedFields: Hashable, Sendable {
    /// Those that cost little to read.
    case cheap
    case all
    /// One for each, which is empty where the record has none.
    case only([Column])
}

extension [Field] {
    package func picking(_ wanted: WantedFields) -> [Field] {
        guard case .only(let columns) = wanted else { return self }
        return columns.map { Field(name: $0.name, value: value(of: $0) ?? "") }
    }

    /// Nil if the record has no such field.
    package func value(of column: Column) -> String? {
        if let whole = first(where: { $0.name == column.name }) { return whole.value }
        let elements = filter { Field.arrayName(of: $0.name) == column.name }
        return Field.text(ofArray: elements.map(\.value))
    }
}
