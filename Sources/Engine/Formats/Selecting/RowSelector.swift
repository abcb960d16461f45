import Catalog
import Support

/// Puts a selection to a list as that is read. It passes rows on as soon as it can, and keeps only those it must.
/// For one thread.
final class RowSelector {
    /// Not a `Failure`, which a reader would take for a fault in one source, and read on after.
    struct Stuck: Error, CustomStringConvertible {
        let description: String
    }

    /// What the selection's names have turned out to mean.
    private struct Plan {
        let inquiry: Inquiry?
        let printed: [FieldRef]
    }

    private let selection: Selection
    private let deliver: (SelectionEvent) throws -> Void
    /// Nil until enough rows have been seen.
    private var plan: Plan?
    private var nextTryAt: Int = 1
    /// The rows that have not been passed on, and the index of the first of them.
    private var held: RowTable = RowTable()
    private var firstHeld: RowIndex = 0
    private var judgedCount: Int = 0
    private var allowance: RowAllowance = RowAllowance()
    /// How many have been passed on, whichever shard takes them.
    private(set) var chosenCount: Int = 0

    init(_ selection: Selection, deliver: @escaping (SelectionEvent) throws -> Void) {
        self.selection = selection
        self.deliver = deliver
    }

    func take(_ batch: RowBatch) throws {
        try selection.checkPrintable(RowTable(batch))
        if plan == nil || selection.question.sort != nil { try allowance.admit(batch) }
        held.append(batch)
        // Marks may have moved, so they can only be placed in the whole list.
        guard selection.findMarks == nil else { return }
        try stuckOnFailure {
            if plan == nil, held.count >= nextTryAt { plan = try makePlan(for: held, hasEnded: false) }
            guard let plan else { return }
            let rows = NumberedRows(held, firstIndex: firstHeld)
            let matches = try judge(rows, by: plan)
            guard selection.question.sort == nil else { return }
            try pass(matches, of: rows, by: plan)
            firstHeld += held.count
            held = RowTable()
            judgedCount = 0
        }
    }

    /// `isWhole` is false if a source was broken.
    func finish(isWhole: Bool) throws {
        try stuckOnFailure {
            var rows = NumberedRows(held, firstIndex: firstHeld)
            if let found = try selection.findMarks?(held, isWhole) {
                for notice in found.notices { try tell(notice) }
                rows = NumberedRows(try repicked(with: found.pick), marks: found.marks)
            }
            if plan == nil, held.count > 0 { plan = try makePlan(for: held, hasEnded: true) }
            guard let plan else { return }
            var matches = try judge(rows, by: plan)
            if let sorted = try plan.inquiry?.sortedMatches(checkpoint: {}) { matches = sorted.map(RowIndex.init) }
            if selection.marked != .either {
                matches.removeAll { rows.marks.rows.contains($0) != (selection.marked == .yes) }
            }
            try pass(matches, of: rows, by: plan)
            for remark in plan.inquiry?.remarks ?? [] { try tell(remark) }
        }
    }

    /// The marks are on the pictures that were picked in the browser, and those are the ones that are meant.
    private func repicked(with saved: FieldPick) throws -> any RowSource {
        guard !saved.isEmpty, held.count > 0 else { return held }
        let names = saved.fields.map(FieldRef.name(ofListed:))
        do {
            _ = try Schema.lookUp(names, in: held, hasEnded: true, needsKinds: false)
        } catch {
            try tell("the fields that the marks file has picked are not used: \(error)")
            return held
        }
        let roles = [saved.picture.map { "picture: \($0)" }, saved.name.map { "name: \($0)" }].compactMap(\.self)
        try tell("the marks file has picked \(roles.joined(separator: ", "))")
        return try RepickedRows(readingAllOf: held, with: saved)
    }

    private func makePlan(for table: RowTable, hasEnded: Bool) throws -> Plan? {
        nextTryAt = table.count < Schema.usualSample ? table.count + 1 : max(Schema.longestSample, 2 * table.count)
        let printed = try Schema.lookUp(selection.printed, in: table, hasEnded: hasEnded, needsKinds: false)
        let question = selection.question
        let inquiry = question.isEmpty ? nil : try Inquiry(question, about: table, hasEnded: hasEnded)
        guard printed.isFinal, inquiry?.isFinal ?? true else { return nil }
        return Plan(inquiry: inquiry, printed: printed.fields)
    }

    /// The matches among the rows that have not been judged yet.
    private func judge(_ rows: NumberedRows, by plan: Plan) throws -> [RowIndex] {
        guard let inquiry = plan.inquiry else { return Array(0..<rows.source.count) }
        var matches: [RowIndex] = []
        while judgedCount < rows.source.count {
            let block = try inquiry.judge(rows, from: judgedCount) {}
            matches += block.matches
            judgedCount = block.end
        }
        return matches
    }

    private func pass(_ matches: [RowIndex], of rows: NumberedRows, by plan: Plan) throws {
        guard !matches.isEmpty else { return }
        let chosen = ChosenRows(
            rows: rows, indices: matches, printed: plan.printed,
            memoryCost: held.batches.reduce(0) { $0 + $1.memoryCost }, shard: selection.shard, firstPlace: chosenCount)
        chosenCount += matches.count
        try deliver(.rows(chosen))
    }

    private func tell(_ notice: String) throws {
        try deliver(.notice(notice, about: nil))
    }

    private func stuckOnFailure(_ body: () throws -> Void) throws {
        do {
            try body()
        } catch let failure as Failure {
            throw Stuck(description: failure.description)
        }
    }
}
