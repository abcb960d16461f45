import Support

/// One way of writing a list.
protocol ListFormat {
    /// What `--list-format` calls it.
    static var names: [String] { get }
    /// Judges by the start of the list, which is UTF-8 by now, or at least a superset of ASCII.
    static func recognises(_ start: RawBytes) -> Bool
    /// Hands rows to the sink as they arrive, in the document's order.
    static func read(_ input: ListInput, into sink: RowSink) throws
}

package enum ListFormats {
    /// The first that recognises a list reads it. A table that turns out to be none is read as text.
    static var all: [any ListFormat.Type] {
        [PropertyList.self, Feed.self, WebPage.self, JSONList.self, Table.self, TextList.self]
    }

    package static var names: [String] { all.flatMap { $0.names } }
}

/// What the user said about a list, instead of leaving it to be guessed.
package struct ListOptions: Sendable {
    package var format: String?
    package var urlField: String?
    package var nameField: String?
    package var isRecursive: Bool = false

    package init() {}
}
