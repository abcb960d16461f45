import Catalog
import Formats
import Platform
import Support

/// Which rows are shown, and in what order. It is worked out on another thread, and a newer request cancels the older.
final class RowOrder {
    enum Scope: String, CaseIterable { case all, marked, loaded, failed }
    enum Change { case none, newQuery, newRows }

    private struct Answer: Sendable {
        let request: Int
        let rows: [UInt32]
        /// The part of the list that it covers.
        let covered: Range<Int>
    }

    let seed: Int?
    private(set) var searchText: String = ""
    private(set) var query: Query = Query("")
    private(set) var scope: Scope = .all
    /// From a change of query or scope until its answer.
    private(set) var isSearching: Bool = false
    /// Nil for every row in the list's own order.
    private var rows: [UInt32]?
    private var scopeRows: RowSet?
    private var coveredCount: Int = 0
    private var isAsking: Bool = false
    private var change: Change = .none
    private let latestRequest: Locked<Int> = Locked(0)
    private let answers: Mailbox<Answer>
    private let thread: WorkerThreads = WorkerThreads(name: "search", limit: 1)

    init(seed: Int?, wakeUp: WakeUp) {
        self.seed = seed
        rows = seed == nil ? nil : []
        answers = Mailbox(waking: wakeUp)
    }

    var isListOrder: Bool { rows == nil }

    func count(in table: RowTable) -> Int { rows?.count ?? table.count }
    func row(at place: Int) -> RowIndex { rows.map { Int($0[place]) } ?? place }
    func place(of row: RowIndex) -> Int? { rows == nil ? row : rows?.firstIndex(of: UInt32(clamping: row)) }

    func search(for text: String) {
        searchText = text
        guard Query(text) != query else { return }
        query = Query(text)
        startOver(query.isEmpty ? .newRows : .newQuery)
    }

    func narrow(to scope: Scope, rows: RowSet?) {
        (self.scope, scopeRows) = (scope, rows)
        startOver(.newRows)
    }

    /// Takes in an answer, and asks about any rows that are not covered yet.
    func update(_ table: RowTable, isWhole: Bool) -> Change {
        for answer in answers.takeAll() where answer.request == latestRequest.current {
            if answer.covered.lowerBound == 0 { rows = answer.rows } else { rows? += answer.rows }
            (coveredCount, isAsking, isSearching) = (answer.covered.upperBound, false, false)
        }
        if query.isEmpty, scopeRows == nil, seed == nil {
            (rows, isSearching) = (nil, false)
        } else if seed != nil, !isWhole {
            isSearching = false  // A fair sample needs the whole list.
        } else if !isAsking, isSearching || coveredCount < table.count {
            ask(about: table)
        }
        guard !isSearching else { return .none }
        defer { change = .none }
        return change
    }

    private func startOver(_ kind: Change) {
        latestRequest.withLock { $0 += 1 }
        (coveredCount, isAsking, isSearching, change) = (0, false, true, kind)
    }

    private func ask(about table: RowTable) {
        isAsking = true
        thread.run {
            [request = latestRequest.current, first = coveredCount, latestRequest, query, scopeRows, seed, answers] in
            let checkpoint: Checkpoint = { if latestRequest.current != request { throw CancellationError() } }
            guard var found = try? query.matches(in: table, from: first, checkpoint: checkpoint) else { return }
            if let scopeRows { found.removeAll { !scopeRows[Int($0)] } }
            if let seed {
                // The whole list is shuffled, so that narrowing it leaves the order as it was.
                let kept = RowSet(found.lazy.map(Int.init))
                found = Self.shuffled(count: table.count, seed: seed).filter { kept[Int($0)] }
            }
            answers.send(Answer(request: request, rows: found, covered: first..<table.count))
        }
    }

    private static func shuffled(count: Int, seed: Int) -> [UInt32] {
        var random = SeededRandom(seed: seed)
        var rows = Array(0..<UInt32(clamping: count))
        for index in rows.indices { rows.swapAt(index, random.below(index + 1)) }
        return rows
    }
}
