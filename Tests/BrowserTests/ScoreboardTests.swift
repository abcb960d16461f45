import Bytes
import Events
import Requests
import Support
import Testing

@testable import Browser

struct ScoreboardTests {
    var board = Scoreboard(policy: .cancel)
    var activity = Activity()

    init() {
        look(at: 0..<5, isLoaded: true, time: 0)
    }

    mutating func look(at places: Range<Int>, isLoaded: Bool, time: Seconds) {
        board.watch(places, isLoaded: isLoaded, activity: activity, at: time)
    }

    mutating func scroll(to top: Int, at time: Seconds, waiting wait: Seconds) {
        look(at: top..<top + 5, isLoaded: false, time: time)
        look(at: top..<top + 5, isLoaded: true, time: time + wait)
    }

    mutating func hangUp(attempt number: Int, after byteCount: Int) {
        let attempt = RowAttempt(number: number, row: number)
        var progress = DownloadProgress()
        progress.received = byteCount
        let kinds: [OperationEvent.Kind] = [
            .operation(attempt, .download, .enqueued), .operation(attempt, .download, .started),
            .operation(attempt, .download, .progressed(progress)), .leftView(attempt, .cancelled),
            .operation(attempt, .download, .ended(.cancelled)),
        ]
        for kind in kinds { activity.record(OperationEvent(kind)) }
    }

    /// Without the heading, the pointer and the padding.
    var lines: [String] {
        board.lines(width: 70).dropFirst().map { line in
            line.string.dropFirst(2).split(separator: " ").joined(separator: " ")
        }
    }

    @Test mutating func eachPolicyAddsALine() {
        scroll(to: 60, at: 1, waiting: 2)
        board.beginTurn(of: .keep, at: 60..<65)
        scroll(to: 10, at: 10, waiting: 9.5)
        #expect(lines == ["cancel 60 rows 2.0 s for 5 rows 0 B 0", "keep 50 rows 9.5 s for 5 rows 0 B 0"])
    }

    @Test mutating func aTurnWithoutScrollingGetsNoFiguresAndWipesNone() {
        scroll(to: 60, at: 1, waiting: 2)
        board.beginTurn(of: .flag, at: 60..<65)
        look(at: 60..<65, isLoaded: true, time: 8)
        board.beginTurn(of: .cancel, at: 60..<65)
        look(at: 60..<65, isLoaded: true, time: 9)
        #expect(lines == ["cancel 60 rows 2.0 s for 5 rows 0 B 0", "flag not scrolled"])
    }

    @Test mutating func aSecondTurnWithScrollingReplacesTheFirst() {
        scroll(to: 60, at: 1, waiting: 2)
        board.beginTurn(of: .cancel, at: 60..<65)
        scroll(to: 70, at: 10, waiting: 1)
        #expect(lines == ["cancel 10 rows 1.0 s for 5 rows 0 B 0"])
    }

    @Test mutating func aLaterShortWaitDoesNotHideALongOne() {
        scroll(to: 60, at: 1, waiting: 9)
        scroll(to: 61, at: 20, waiting: 0.5)
        #expect(lines == ["cancel 61 rows 9.0 s for 5 rows 0 B 0"])
    }

    @Test mutating func aWaitThatWasCutShortSaysSo() {
        look(at: 60..<65, isLoaded: false, time: 1)
        look(at: 60..<65, isLoaded: false, time: 5)
        board.beginTurn(of: .flag, at: 60..<65)
        look(at: 60..<65, isLoaded: true, time: 6)
        #expect(lines == ["cancel 60 rows over 4.0 s for 5 rows 0 B 0", "flag scroll to measure it"])
    }

    @Test mutating func aViewThatShrinksIsNoScrollAndWhatItCancelsDoesNotCount() {
        hangUp(attempt: 1, after: 700)
        look(at: 1..<4, isLoaded: false, time: 1)
        #expect(lines == ["cancel scroll to measure it"])
        hangUp(attempt: 2, after: 250)
        look(at: 4..<7, isLoaded: true, time: 2)
        #expect(lines == ["cancel 3 rows 0.0 s for 3 rows 250 B 1"])
    }
}
