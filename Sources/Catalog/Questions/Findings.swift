import Foundation
import Support

/// What one question has found so far. It outlasts each answer, so that a list that grows is judged only in its new
/// rows, and a search among the matches judges none again.
///
/// Guarded by the thread that answers: questions are answered one at a time.
final class Findings: @unchecked Sendable {
    /// Matches are shown this often.
    private static let shortestSlice: Seconds = 0.05
    /// Putting them in order should take no more than one part in this many of the time.
    private static let slicesPerOrdering: Double = 4

    let question: Question
    /// How many of the list's rows have been judged.
    private(set) var judgedCount: Int = 0
    private let marks: MarkSet
    private var inquiry: Inquiry?
    /// How many rows there were when the inquiry began.
    private var surveyedCount: Int = 0
    private var matches: RowSet = RowSet()
    private var slice: Seconds = shortestSlice
    private var search: (query: Query, searchedCount: Int, rows: RowSet)?

    /// The marks are those of one moment, so that labelling a row does not make it vanish.
    init(of question: Question, marks: MarkSet) {
        self.question = question
        self.marks = marks
    }

    var isFinal: Bool { inquiry?.isFinal ?? false }
    var remarks: [String] { inquiry?.remarks ?? [] }

    /// Works for a moment, or until the source has no more rows, and returns all the matches so far in their order.
    func advance(in source: any RowSource, hasEnded: Bool, seed: Int?, checkpoint: Checkpoint) throws -> [UInt32] {
        let inquiry = try inquiry(about: source, hasEnded: hasEnded, seed: seed)
        let rows = NumberedRows(source, marks: marks)
        let deadline = Self.now + slice
        while judgedCount < source.count {
            let block = try inquiry.judge(rows, from: judgedCount, checkpoint: checkpoint)
            for row in block.matches { matches.insert(row) }
            judgedCount = block.end
            if Self.now > deadline { break }
        }

        let start = Self.now
        defer { slice = max(Self.shortestSlice, (Self.now - start) * Self.slicesPerOrdering) }
        if let sorted = try inquiry.sortedMatches(checkpoint: checkpoint) { return sorted }
        guard let seed else { return matches.map { UInt32($0) } }
        return Shuffle.rows(count: source.count, seed: seed).filter { matches.contains(RowIndex($0)) }
    }

    /// All the rows that a search finds, whatever the question says of them.
    func rows(matching query: Query, in source: any RowSource, checkpoint: Checkpoint) throws -> RowSet {
        var known = (query: query, searchedCount: 0, rows: RowSet())
        if let search, search.query == query { known = search }
        for row in try query.matches(in: source, from: known.searchedCount, checkpoint: checkpoint) {
            known.rows.insert(RowIndex(row))
        }
        known.searchedCount = source.count
        search = known
        return known.rows
    }

    private static var now: Seconds { ProcessInfo.processInfo.systemUptime }

    /// One that is not final starts from the top, each time that it has caught up with the list.
    private func inquiry(about source: any RowSource, hasEnded: Bool, seed: Int?) throws -> Inquiry {
        if let inquiry, inquiry.isFinal || (judgedCount < surveyedCount && !hasEnded) { return inquiry }
        var ranks: [UInt32]?
        if let seed, question.sort != nil { ranks = Shuffle.ranks(count: source.count, seed: seed) }
        let fresh = try Inquiry(question, about: source, hasEnded: hasEnded, ranks: ranks)
        inquiry = fresh
        surveyedCount = source.count
        judgedCount = 0
        matches = RowSet()
        return fresh
    }
}
