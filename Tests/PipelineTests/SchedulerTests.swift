import Events
import Graphics
import Pipeline
import Support
import Testing

struct SchedulerTests {
    var scheduler = RowScheduler(policy: .cancel, settle: 0.05)

    static func want(_ row: Int, filter: Int = 0) -> Want {
        let options = RenderOptions(
            box: CellSize(columns: 8 + filter, rows: 3), filter: .none,
            display: Display(colors: .direct, isUnicode: true))
        return Want(key: WorkKey(row: row), location: .web("http://example.invalid/\(row)"), options: options)
    }

    mutating func show(_ rows: some Sequence<Int>, at time: Seconds) -> [String] {
        scheduler.show(rows.map { Self.want($0) }, at: time).map { action in
            switch action {
            case .start(let want, _): "start \(want.key.row)"
            case .cancel(let key, _): "cancel \(key.row)"
            case .report(.skipped(let row)): "skip \(row)"
            default: "other"
            }
        }
    }

    @Test mutating func rowsStartInTheOrderGivenAndOnesThatStayAreLeftAlone() {
        #expect(show([1, 0, 2], at: 0) == ["start 1", "start 0", "start 2"])
        #expect(show(1...3, at: 1) == ["cancel 0", "start 3"])
    }

    @Test mutating func duringAFlingRowsWaitAndThoseThatLeaveFirstAreSkipped() {
        _ = show([0], at: 0)
        #expect(show([1], at: 1) == ["cancel 0", "start 1"])
        #expect(show([2], at: 1.03) == ["cancel 1"])
        #expect(show([3], at: 1.06) == ["skip 2"])
        #expect(scheduler.nextStart == 1.06 + 0.05)
        #expect(show([3], at: 1.12) == ["start 3"])
        #expect(scheduler.nextStart == nil)
    }

    @Test mutating func aLateResultFromACancelledAttemptIsIgnored() throws {
        _ = show([0], at: 0)
        let old = try #require(scheduler.attempt(for: WorkKey(row: 0)))
        _ = show([1], at: 1) + show([0], at: 2)
        scheduler.ended(.filter, of: old, .failed("late"))
        #expect(scheduler.state(of: Self.want(0)) == .new)
        #expect(scheduler.attempt(for: WorkKey(row: 0))?.number == 3)
    }

    @Test mutating func aFailedRowStaysFailedUntilItIsRetried() throws {
        _ = show([0], at: 0)
        scheduler.ended(.download, of: try #require(scheduler.attempt(for: WorkKey(row: 0))), .failed("HTTP 404"))
        _ = show([], at: 1)
        #expect(show([0], at: 2).isEmpty)
        scheduler.forget(WorkKey(row: 0))
        #expect(show([0], at: 3) == ["start 0"])
    }

    @Test(arguments: 0..<40) mutating func randomScrollingKeepsTheInvariants(seed: Int) {
        var random = SeededRandom(seed: seed)
        var (top, filter, now) = (0, 0, 0.0)
        var running: [WorkKey: Attempt] = [:]
        var endings: [(Stage, Attempt)] = []
        var wants: [Want] = []
        for step in 0..<700 {
            now += Double(random.between(0, 0.1))
            if step < 400 {
                top = max(0, top + random.pick([0, 0, 1, -1, 8, -8, 3]))
                if random.below(30) == 0 { filter = 1 - filter }
            }
            wants = (top..<top + 8).map { Self.want($0, filter: filter) }
            for action in scheduler.show(wants, at: now) {
                switch action {
                case .start(let want, let attempt):
                    #expect(running.updateValue(attempt, forKey: want.key) == nil, "one attempt each")
                    endings += [(.download, attempt), (.filter, attempt)]
                case .cancel(let key, let attempt): #expect(running.removeValue(forKey: key) == attempt)
                case .cancelFilter(let key): if scheduler.attempt(for: key) != running[key] { running[key] = nil }
                case .report: break
                }
            }
            #expect(Set(running.keys).isSubset(of: wants.map(\.key)), "work exists only for what is in view")
            // Cancelled attempts report too, late and in any order.
            for _ in 0..<4 where !endings.isEmpty {
                let chosen = random.pick(endings).1
                let (stage, attempt) = endings.remove(at: endings.firstIndex { $0.1 == chosen } ?? 0)
                let outcome: Outcome = attempt.row % 7 == 0 ? .failed("dead") : .finished
                if let key = scheduler.ended(stage, of: attempt, outcome), scheduler.attempt(for: key) == nil {
                    running[key] = nil
                }
            }
        }
        for want in wants {
            #expect(scheduler.state(of: want) == (want.key.row % 7 == 0 ? .failed("dead") : .filtered(want.options)))
        }
    }
}
