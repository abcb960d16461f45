import Catalog
import Support

/// The rows that the viewport shows, from top to bottom. Each is read once, and kept while it stays.
package struct RowsInView: Sendable {
    package enum Content: Equatable, Sendable {
        case here(Row)
        case notHereYet
        /// The row itself could not be fetched, let alone its picture.
        case unreadable(Failure)
    }

    package struct Item: Equatable, Sendable {
        package let index: RowIndex
        package fileprivate(set) var content: Content
    }

    package private(set) var items: [Item] = []

    func content(at index: RowIndex, of source: any RowSource) -> Content {
        Self.content(at: index, of: source, known: items.first { $0.index == index })
    }

    mutating func show(_ indices: [RowIndex], of source: any RowSource) {
        let known = Dictionary(uniqueKeysWithValues: items.map { ($0.index, $0) })
        items = indices.map { index in
            Item(index: index, content: Self.content(at: index, of: source, known: known[index]))
        }
    }

    mutating func take(_ result: Result<Row, Failure>, at index: RowIndex) {
        guard let offset = items.firstIndex(where: { $0.index == index }) else { return }
        switch result {
        case .success(let row): items[offset].content = .here(row)
        case .failure(let failure): items[offset].content = .unreadable(failure)
        }
    }

    mutating func retryFailed() {
        for offset in items.indices {
            if case .unreadable = items[offset].content { items[offset].content = .notHereYet }
        }
    }

    private static func content(at index: RowIndex, of source: any RowSource, known: Item?) -> Content {
        if let known, known.content != .notHereYet { return known.content }
        switch source.slot(at: index) {
        case .here(let row): return .here(row)
        case .notHereYet: return .notHereYet
        }
    }
}
