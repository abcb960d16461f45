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
        /// Someone at the top wants whichever row comes first.
        case followsItsRowUnlessFirst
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
        /// What is asked has changed, and nothing has been asked yet.
        case outdated(Selection)
        case awaitingNewOrder(Selection)
        /// The first matches are shown, and the rest has not been asked for yet.
        case partlyAnswered
        case awaitingRest
        /// The list has grown.
        case awaitingMoreRows
    }

    /// With a seed, the rows are shuffled.
    package private(set) var seed: Int?
    package private(set) var searchText: String = ""
    package private(set) var query: Query = Query("")
    package private(set) var scope: Scope = .all
    private var findings: Findings?
    /// Those of the question before.
    private var earlierFindings: Findings?
    private var places: Places
    private var phase: Phase = .upToDate
    /// Goes up with each change of what is asked, so that an answer to an earlier one is known.
    private var generation: Int = 0
    /// How many of the list's rows the order takes into account.
    package private(set) var coveredCount: Int = 0
    /// Whether the list had ended when the last question was asked.
    private var knowsOfEnd: Bool = false

    package init(seed: Int? = nil) {
        self.seed = seed
        places = seed == nil ? .listOrder : .chosen([])
    }

    package var question: Question { findings?.question ?? Question() }

    /// From a change of what is asked until its whole answer.
    package var isSearching: Bool {
        switch phase {
        case .outdated, .awaitingNewOrder, .partlyAnswered, .awaitingRest: true
        case .upToDate, .awaitingMoreRows: false
        }
    }

    /// Whether the rows shown are still those of an earlier question.
    package var isOutdated: Bool {
        switch phase {
        case .outdated, .awaitingNewOrder: true
        case .partlyAnswered, .awaitingRest, .upToDate, .awaitingMoreRows: false
        }
    }

    package var isNarrowed: Bool { !query.isEmpty || scope != .all || !question.condition.isEmpty }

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

    /// It is answered anew even if it is the same, since the marks or the names may not be.
    package mutating func ask(_ question: Question, marks: MarkSet, then selection: Selection) {
        if !isOutdated { earlierFindings = findings }
        findings = question.isEmpty ? nil : Findings(of: question, marks: marks)
        startOver(selection)
    }

    /// Goes back to the question before, and to what that had found.
    package mutating func takeBackQuestion() {
        findings = earlierFindings.take()
        startOver(.followsItsRow)
    }

    /// It takes effect with the next question.
    package mutating func shuffle(seed newSeed: Int) {
        seed = newSeed
    }

    /// Until the next answer, for rows that nobody has asked to see.
    package mutating func showNothing() {
        places = .chosen([])
    }

    /// Call it after any change to what is asked or to the list, and after each answer.
    package mutating func nextStep(in source: any RowSource, hasEnded: Bool) -> Step {
        let needsNoAnswer = !isNarrowed && seed == nil && findings == nil
        // A fair sample needs the whole list, and fields need a row.
        let cannotAskYet = (seed != nil && !hasEnded) || (findings != nil && source.count == 0)
        // Only its end may show that a list lacks a field.
        let hasNews = coveredCount < source.count || (findings != nil && hasEnded && !knowsOfEnd)
        switch phase {
        case .outdated(let selection) where needsNoAnswer || cannotAskYet:
            if needsNoAnswer { places = .listOrder }
            phase = .upToDate
            return .changed(selection)
        case .outdated(let selection): phase = .awaitingNewOrder(selection)
        case .partlyAnswered: phase = .awaitingRest
        case .upToDate where hasNews && !needsNoAnswer && !cannotAskYet:
            let isFirstAboutFields = findings != nil && coveredCount == 0
            phase = isFirstAboutFields ? .awaitingNewOrder(.goesToTheTop) : .awaitingMoreRows
        case .upToDate, .awaitingNewOrder, .awaitingRest, .awaitingMoreRows: return .nothing
        }
        knowsOfEnd = hasEnded
        return .ask(
            OrderQuestion(
                generation: generation, source: source, hasEnded: hasEnded, covered: coveredCount..<source.count,
                query: query, scope: scope, seed: seed, findings: findings))
    }

    /// False for an answer to a question that no longer matters.
    package func awaits(_ answer: OrderQuestion.Answer) -> Bool { answer.generation == generation }

    /// An answer that is not awaited changes nothing.
    package mutating func take(_ answer: OrderQuestion.Answer) -> Selection {
        guard awaits(answer) else { return .keepsItsPlace }
        if answer.covered.lowerBound > 0, case .chosen(let earlier) = places {
            places = .chosen(earlier + answer.rows)
        } else {
            places = .chosen(answer.rows)
        }
        coveredCount = answer.covered.upperBound
        let answered = phase
        phase = if case .partial = answer.outcome { .partlyAnswered } else { .upToDate }
        if case .awaitingNewOrder(let selection) = answered { return selection }
        return findings == nil ? .keepsItsPlace : .followsItsRowUnlessFirst
    }

    private mutating func startOver(_ selection: Selection) {
        generation += 1
        coveredCount = 0
        phase = .outdated(selection)
    }
}
