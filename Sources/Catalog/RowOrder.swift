/// Which rows are shown, and in what order. A row's *place* is where it comes in that order.
///
/// Working an order out takes time, so this only asks questions and takes their answers.
package struct RowOrder: Sendable {
    package enum Scope: Equatable, Sendable {
        case all
        /// The rows are those of one moment, so that unmarking one does not make it vanish.
        case marked(RowSet)
        case loaded(RowSet)
        case failed(RowSet)

        package var name: String {
            switch self {
            case .all: "all"
            case .marked: "marked"
            case .loaded: "loaded"
            case .failed: "failed"
            }
        }

        func includes(_ row: RowIndex) -> Bool {
            switch self {
            case .all: true
            case .marked(let rows), .loaded(let rows), .failed(let rows): rows.contains(row)
            }
        }
    }

    /// What a new order means for the selection.
    package enum Selection: Sendable {
        case keepsItsPlace
        case followsItsRow
        case goesToTheTop
    }

    /// What has to happen for the order to be up to date.
    package enum Step: Sendable {
        case nothing
        case ask(OrderQuestion)
        /// It changed, and needed no answer for that. No earlier question matters any more.
        case changed(Selection)
    }

    private enum Places: Sendable {
        case listOrder
        case chosen([UInt32])
    }

    private enum Phase: Sendable {
        case upToDate
        /// The query or the scope has changed, and nothing has been asked yet.
        case outdated(Selection)
        case awaitingNewOrder(Selection)
        /// The list has grown.
        case awaitingMoreRows
    }

    /// With a seed, the rows are shuffled.
    package let seed: Int?
    package private(set) var searchText: String = ""
    package private(set) var query: Query = Query("")
    package private(set) var scope: Scope = .all
    private var places: Places
    private var phase: Phase = .upToDate
    /// Goes up with each change of query or scope, so that an answer to an earlier one is known.
    private var generation: Int = 0
    /// How many of the list's rows the order takes into account.
    private var coveredCount: Int = 0

    package init(seed: Int? = nil) {
        self.seed = seed
        places = seed == nil ? .listOrder : .chosen([])
    }

    /// From a change of query or scope until its answer.
    package var isSearching: Bool {
        switch phase {
        case .outdated, .awaitingNewOrder: true
        case .upToDate, .awaitingMoreRows: false
        }
    }

    package var isNarrowed: Bool { !query.isEmpty || scope != .all }

    package var isListOrder: Bool {
        if case .listOrder = places { return true }
        return false
    }

    package func count(in source: any RowSource) -> Int {
        switch places {
        case .listOrder: source.count
        case .chosen(let rows): rows.count
        }
    }

    package func row(at place: Int) -> RowIndex {
        switch places {
        case .listOrder: place
        case .chosen(let rows): RowIndex(rows[place])
        }
    }

    /// Nil for a row that is not shown.
    package func place(of row: RowIndex) -> Int? {
        switch places {
        case .listOrder: row
        case .chosen(let rows): rows.firstIndex(of: UInt32(clamping: row))
        }
    }

    package mutating func search(for text: String) {
        searchText = text
        guard Query(text) != query else { return }
        query = Query(text)
        startOver(query.isEmpty ? .followsItsRow : .goesToTheTop)
    }

    package mutating func narrow(to newScope: Scope) {
        scope = newScope
        startOver(.followsItsRow)
    }

    /// Call it after any change to the query, the scope or the list, and after each answer.
    package mutating func nextStep(in source: any RowSource, hasEnded: Bool) -> Step {
        let needsNoAnswer = !isNarrowed && seed == nil
        // A fair sample needs the whole list.
        let cannotAskYet = seed != nil && !hasEnded
        switch phase {
        case .outdated(let selection) where needsNoAnswer || cannotAskYet:
            if needsNoAnswer { places = .listOrder }
            phase = .upToDate
            return .changed(selection)
        case .outdated(let selection):
            phase = .awaitingNewOrder(selection)
            return .ask(question(about: source))
        case .upToDate where coveredCount < source.count && !needsNoAnswer && !cannotAskYet:
            phase = .awaitingMoreRows
            return .ask(question(about: source))
        case .upToDate, .awaitingNewOrder, .awaitingMoreRows: return .nothing
        }
    }

    /// An answer to a question that no longer matters changes nothing.
    package mutating func take(_ answer: OrderQuestion.Answer) -> Selection {
        guard answer.generation == generation else { return .keepsItsPlace }
        if answer.covered.lowerBound > 0, case .chosen(let earlier) = places {
            places = .chosen(earlier + answer.rows)
        } else {
            places = .chosen(answer.rows)
        }
        coveredCount = answer.covered.upperBound
        let answered = phase
        phase = .upToDate
        guard case .awaitingNewOrder(let selection) = answered else { return .keepsItsPlace }
        return selection
    }

    private mutating func startOver(_ selection: Selection) {
        generation += 1
        coveredCount = 0
        phase = .outdated(selection)
    }

    private func question(about source: any RowSource) -> OrderQuestion {
        OrderQuestion(
            generation: generation, source: source, covered: coveredCount..<source.count, query: query, scope: scope,
            seed: seed)
    }
}
