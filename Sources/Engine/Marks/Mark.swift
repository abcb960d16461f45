import Catalog
import Formats
import Platform
import Support

/// A row as it is remembered: with enough about it to be found again in a list that has changed.
struct Mark: Hashable, Sendable {
    private static let longestText: Int = 2000

    let index: Int
    let address: String
    let name: String

    init(index: Int, address: String, name: String) {
        (self.index, self.address, self.name) = (index, address, name)
    }

    init(_ index: Int, in table: RowTable) {
        let row = table[index]
        var address = row.address
        if case .file(let path) = row.picture { address = Files.absolute(path) }
        self.init(index: index, address: Self.onOneLine(address), name: Self.onOneLine(row.name))
    }

    /// Where each mark's row is now. Until the list is whole, only those that have not moved can be placed.
    static func place(_ marks: some Collection<Mark>, in table: RowTable, isWhole: Bool) -> [Mark: Int] {
        var places: [Mark: Int] = [:]
        for mark in marks where mark.index < table.count && Mark(mark.index, in: table) == mark {
            places[mark] = mark.index
        }
        guard isWhole, places.count < marks.count else { return places }
        var taken = RowSet(places.values)
        // An address may be in a list twice, so rows that kept their name too are given out first.
        for needsName in [true, false] {
            var lost = Dictionary(
                grouping: marks.filter { places[$0] == nil }.sorted { $0.index < $1.index }, by: \.address)
            for index in 0..<table.count where !lost.isEmpty && !taken[index] {
                let row = Mark(index, in: table)
                guard
                    let found = lost[row.address]?.firstIndex(where: {
                        needsName ? $0.name == row.name : !row.address.isEmpty
                    }),
                    let mark = lost[row.address]?.remove(at: found)
                else { continue }
                (places[mark], taken[index]) = (index, true)
                if lost[row.address]?.isEmpty == true { lost[row.address] = nil }
            }
        }
        return places
    }

    private static func onOneLine(_ text: String) -> String {
        text.utf8.count > longestText ? Digest.of([text]) : text.harmless
    }
}
