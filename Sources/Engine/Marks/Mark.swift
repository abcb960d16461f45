import Catalog
import Platform
import Support

/// A row as it is remembered: with enough about it to be found again in a list that has changed.
struct Mark: Hashable, Sendable {
    let index: RowIndex
    let address: String
    let name: String
}

extension Mark {
    /// In bytes. A `data:` URL can be megabytes long, so anything longer is remembered by its digest.
    private static let longestText: Int = 2000

    /// Waits for the row if it has to.
    init(_ index: RowIndex, in table: any RowSource) throws {
        let row = try table.waitForRow(at: index)
        self.init(index: index, address: Self.onOneLine(Self.address(of: row)), name: Self.onOneLine(row.name))
    }

    static func inListOrder(_ marks: some Sequence<Mark>) -> [Mark] {
        marks.sorted { $0.index < $1.index }
    }

    /// One that means the same from any folder.
    private static func address(of row: Row) -> String {
        guard case .file(let path) = row.picture else { return row.address }
        return Files.absolute(path)
    }

    private static func onOneLine(_ text: String) -> String {
        text.utf8.count > longestText ? Digest.of([text]) : text.harmless
    }
}
