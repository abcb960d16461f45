import Catalog
import Foundation
import Harness
import Platform
import Support
import Testing

@testable import Marks

/// Random runs over a changing list, beside a model that is only sets of rows.
struct MarksPropertyTests {
    @Test(arguments: 0..<100) func whatIsOnDiskIsWhatWasOnScreenOnTheRightRows(seed: Int) throws {
        var trial = try Trial(seed: seed)
        for _ in 0..<8 {
            try trial.run()
            trial.editList()
        }
    }
}

private struct Trial {
    /// All by the rows' secret numbers.
    private struct Model {
        var onScreen: Set<Int> = []
        /// Saved, and not on screen yet.
        var owed: Set<Int> = []
        var undoSteps: [(marked: Set<Int>, unmarked: Set<Int>)] = []
        /// The marks as the journal last heard of them.
        var sent: Set<Int> = []
        var onDisk: Set<Int> = []

        mutating func flip(_ ids: Set<Int>) {
            guard !ids.isEmpty else { return }
            undoSteps.append((ids.subtracting(onScreen), ids.intersection(onScreen)))
            onScreen.formSymmetricDifference(ids)
        }

        mutating func undo() {
            guard let step = undoSteps.popLast() else { return }
            onScreen = onScreen.subtracting(step.marked).union(step.unmarked)
        }

        mutating func restore(_ ids: Set<Int>) {
            owed.subtract(ids)
            onScreen.formUnion(ids)
            undoSteps = undoSteps.map { ($0.marked.subtracting(ids), $0.unmarked) }
            undoSteps.removeAll { $0.marked.union($0.unmarked).isEmpty }
        }
    }

    private let workspace: Workspace
    private var random: SeededRandom
    private var list: EditedList
    private var model = Model()
    private var readCount = 0
    private var reading = ListReading.underWay

    init(seed: Int) throws {
        workspace = try Workspace()
        random = SeededRandom(seed: seed)
        list = EditedList(using: &random)
    }

    private var path: String { workspace.path("marks") }

    mutating func editList() {
        for _ in 0..<random.below(4) { list.edit(using: &random) }
    }

    mutating func run() throws {
        model = Model(owed: model.onDisk, sent: model.onDisk, onDisk: model.onDisk)
        readCount = 1
        reading = .underWay
        let run = try MarkingRun(path: path)
        for _ in 0..<random.below(60) {
            switch random.below(6) {
            case 0, 1: pressKey(in: run)
            case 2: readOn()
            case 3: sendLog(of: run)
            case 4: try takeNews(in: run)
            default: try write(with: run) { run.journal.catchUp() }
            }
            try #require(list.ids(of: run.marking.rows) == model.onScreen)
        }
        try end(run)
    }

    private mutating func end(_ run: MarkingRun) throws {
        let isKilled = random.below(2) == 0
        if isKilled {
            try Descriptor(path: path, flags: O_WRONLY | O_APPEND).write("+\t1\t\(list.entries[0].address)\tname")
            return
        }
        sendLog(of: run)
        try write(with: run) { _ = run.journal.close(werePrinted: false) }
        try takeNews(in: run)
        if reading == .whole { try #require(model.owed.isDisjoint(with: list.entries.map(\.id))) }
    }

    private mutating func pressKey(in run: MarkingRun) {
        // A mark that has not been found yet would still come back after its row had been marked and unmarked.
        let rows = (0..<readCount).filter {
            !list.mayBeReordered($0) || model.owed.isDisjoint(with: list.ids(of: [$0]))
        }
        guard !rows.isEmpty else { return }
        let row = random.pick(rows)
        switch random.below(8) {
        case 0:
            model.flip(list.ids(of: rows).subtracting(model.onScreen))
            run.marking.mark(rows)
        case 1:
            model.flip(model.onScreen)
            run.marking.clear()
        case 2, 3:
            model.undo()
            run.marking.undo()
        default:
            model.flip(list.ids(of: [row]))
            run.marking.invert([row])
        }
    }

    private mutating func readOn() {
        guard reading == .underWay else { return }
        readCount = min(list.entries.count, readCount + random.below(12))
        if readCount == list.entries.count {
            reading = .whole
        } else if random.below(6) == 0 {
            reading = .broken
        }
    }

    private mutating func sendLog(of run: MarkingRun) {
        run.sendLog(of: list.rows(upTo: readCount), reading: reading, position: random.below(readCount))
        model.sent = model.onScreen.union(model.owed)
    }

    private mutating func takeNews(in run: MarkingRun) throws {
        let restored = list.ids(of: run.takeNews())
        try #require(restored.isSubset(of: model.owed))
        model.restore(restored)
    }

    /// Now and then the disk is nearly full.
    private mutating func write(with run: MarkingRun, _ body: () -> Void) throws {
        let room = random.below(3) == 0 ? random.below(400) : Int.max
        withFilesLimited(to: room, body)
        if run.journal.failure == nil {
            model.onDisk = model.sent
        } else {
            try #require(room < Int.max)
        }
        let found = try MarkedRows(in: list.rows(), isWhole: true, accordingTo: Files.read(path))
        try #require(list.ids(of: found.marks.rows) == model.onDisk.intersection(list.entries.map(\.id)))
    }
}
