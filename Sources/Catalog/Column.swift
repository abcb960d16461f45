/// One of the things that a list says about each of its rows.
package struct Column: Equatable, Sendable {
    package enum Kind: Sendable {
        case text, number, boolean
    }

    package let name: String
    /// What the list itself says of the values. A format without types, such as CSV, has only text.
    package let kind: Kind

    package init(name: String, kind: Kind) {
        self.name = name
        self.kind = kind
    }
}

/// One value of a record. A nested one's name is its path, such as `urls.full`.
package struct Field: Equatable, Sendable {
    package let name: String
    package let value: String

    package init(name: String, value: String) {
        self.name = name
        self.value = value
    }
}
