import Catalog
import Platform
import Support

/// A row's address and name, as a marks file spells them.
struct RowTexts {
    /// In bytes. A `data:` URL can be megabytes long, so anything longer is remembered by its digest.
    private static let longestText: Int = 2000

    let address: String
    let name: String

    /// Waits for the row if it has to.
    init(_ index: RowIndex, in table: any RowSource) throws {
        let row = try table.waitForRow(at: index)
        address = Self.onOneLine(Self.address(of: row))
        name = Self.onOneLine(row.name)
    }

    /// The same texts as bytes, which for most rows takes no strings.
    static func with<Result>(
        _ index: RowIndex, in table: any RowSource, _ body: (_ address: RawBytes, _ name: RawBytes) -> Result
    ) throws -> Result {
        var quickResult: Result?
        table.showPlainTexts(at: index) { address, name in
            if max(address.count, name.count) <= longestText { quickResult = body(address, name) }
        }
        if let quickResult { return quickResult }
        let texts = try RowTexts(index, in: table)
        return texts.address.withRawBytes { address in
            texts.name.withRawBytes { name in body(address, name) }
        }
    }

    /// One that means the same from any folder, and never another picture.
    private static func address(of row: Row) -> String {
        if let edition = row.edition { return row.address + "?" + edition }
        guard case .file(let path) = row.picture else { return row.address }
        return Files.absolute(path)
    }

    private static func onOneLine(_ text: String) -> String {
        text.utf8.count > longestText ? Digest.of([text]) : text.harmless
    }
}
