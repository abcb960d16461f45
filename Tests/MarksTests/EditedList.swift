import Support

/// A list that changes between runs. Each row has a number that only the test knows, to say which row is which.
struct EditedList {
    struct Entry {
        let id: Int
        let address: String

        let checksum: Int
    }

    /// Many rows have one of these, and so are twins.
    private static let sharedAddresses = ["a", "b"]

    private(set) var entries: [Entry] = []
    private var removed: [Entry] = []
    private var nextID = 1
    /// Without other fields, twins differ only in their order, so no edit may change that.
    private let hasFields: Bool

    init(using random: inout SeededRandom) {
        hasFields = random.below(2) == 0
        for _ in 0..<12 { add(using: &random) }
    }

    func rows(upTo count: Int = .max) -> FakeList {
        FakeList(entries.prefix(count).map { "\($0.address) name \($0.checksum)" })
    }

    func ids(of rows: some Sequence<Int>) -> Set<Int> {
        Set(rows.map { entries[$0].id })
    }

    /// Whether the row is a twin whose place among its twins may change.
    func mayBeReordered(_ row: Int) -> Bool {
        hasFields && Self.sharedAddresses.contains(entries[row].address)
    }

    mutating func edit(using random: inout SeededRandom) {
        let index = random.below(entries.count)
        let isTwin = Self.sharedAddresses.contains(entries[index].address)
        switch random.below(4) {
        case 0 where !isTwin || hasFields:
            let moved = entries.remove(at: index)
            entries.insert(moved, at: random.below(entries.count + 1))
        case 1 where !isTwin && entries.count > 2:
            removed.append(entries.remove(at: index))
        case 2 where !removed.isEmpty:
            entries.insert(removed.removeFirst(), at: index)
        default:
            add(using: &random)
        }
    }

    private mutating func add(using random: inout SeededRandom) {
        let isTwin = random.below(2) == 0
        let address = isTwin ? random.pick(Self.sharedAddresses) : "picture\(nextID)"
        let entry = Entry(id: nextID, address: address, checksum: hasFields ? nextID : 0)
        nextID += 1
        let index = isTwin && !hasFields ? entries.count : random.below(entries.count + 1)
        entries.insert(entry, at: index)
    }
}
