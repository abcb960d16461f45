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
    /// The first that recognises a list reads it.
    static var all: [any ListFormat.Type] {
        [
            PropertyList.self, Feed.self, Markdown.self, WebPage.self, XMLList.self, JSONList.self, AnyText.self,
            Table.self, TextList.self,
        ]
    }

    package static var names: [String] { all.flatMap { $0.names } }

    /// The format that the user named, or else the one that the start of the list looks like.
    static func choose(named name: String?, for start: RawBytes) throws -> any ListFormat.Type {
        if name == nil, let syntax = OtherSyntax(opening: start) { throw syntax.refusal(of: start) }
        for format in all {
            let fits = if let name { format.names.contains(name) } else { format.recognises(start) }
            if fits { return format }
        }
        let known = names.joined(separator: ", ")
        throw Failure("binary data, not a list; the formats for --list-format are \(known)")
    }
}

/// What the user said about a list, instead of leaving it to be guessed.
package struct ListOptions: Sendable {
    /// What the rows are for, which says how much has to be read.
    package enum Purpose: Sendable {
        /// Only some rows will be looked at, with all their fields.
        case browsing
        case saving
        /// No picture will be read.
        case listing
    }

    package var purpose: Purpose = .saving
    package var format: String?
    package var urlField: String?
    package var nameField: String?
    /// Where relative entries start, instead of at the list.
    package var base: String?
    package var isRecursive: Bool = false
    /// Whether the command line asks about the list's fields.
    package var asksAboutFields: Bool = false

    package init() {}

    /// Whether captions and annotations that lie outside the records are worth reading.
    var wantsAllFields: Bool { purpose == .browsing || asksAboutFields }
    var namesFields: Bool { urlField != nil || nameField != nil }
}
