import Support
import Testing

@testable import Terminal

/// Lines that are far slower than the pacer assumes at first.
struct SlowLinePacingTests {
    static let megabits = [0.1, 0.3, 0.5, 1]
    static let roundTrips = [0.1, 0.3, 0.6]

    @Test(arguments: megabits, roundTrips)
    func theQueueIsSmallFromTheFirstFrameOn(megabits: Double, roundTrip: Seconds) {
        for deliversWholeFrames in [false, true] {
            var line = VirtualLine(megabits: megabits, roundTrip: roundTrip)
            line.deliversWholeFrames = deliversWholeFrames
            line.draftSize = 10_000
            line.draw(for: 15)
            #expect(line.longestQueue * line.bytesPerSecond < 50_000)
            line.draw(for: 10)
            #expect(line.longestQueue < 0.3)
        }
    }

    @Test(arguments: megabits, roundTrips)
    func leavingAtAnyMomentLeavesNoAnswerForTheShell(megabits: Double, roundTrip: Seconds) {
        var line = VirtualLine(megabits: megabits, roundTrip: roundTrip)
        line.draftSize = 10_000
        for _ in 1...30 {
            line.draw(for: 0.2)
            var leaving = line
            #expect(leaving.leave() == 0)
            #expect(leaving.now - line.now < roundTrip + 60_000 / line.bytesPerSecond)
        }
    }

    @Test(arguments: [0.1, 0.3])
    func aLineThatCollapsesIsNotTakenForAMuteTerminal(megabits: Double) {
        var line = VirtualLine(megabits: 5, roundTrip: 0.08)
        line.draw(for: 3)
        line.bytesPerSecond = megabits * 125_000
        for _ in 1...30 {
            line.draw(for: 0.5)
            #expect(line.longestQueue * line.bytesPerSecond < 160_000)
            var leaving = line
            #expect(leaving.leave() == 0)
        }
    }

    @Test func aLineThatIsNearButSlowIsNotFlooded() {
        var line = VirtualLine(megabits: 1, roundTrip: 0.01)
        line.draw(for: 5)
        #expect(line.longestQueue < 0.4)
        #expect(line.longestGap < 0.4)
    }

    @Test func afterManyLostAnswersFramesAndPicturesComeBack() {
        var line = VirtualLine(megabits: 5, roundTrip: 0.08)
        line.draw(for: 3)
        line.answersToLose = .max
        line.draw(for: 2)
        line.answersToLose = 0
        line.draw(for: 15)
        line.draw(for: 5)
        #expect(line.longestGap < 0.1)
        #expect(line.pacer.endOfPictureHold(at: line.now) == nil)
    }

    @Test(arguments: [0.1, 1.5, 10])
    func aMuteTerminalIsLeftWithinASecond(after duration: Seconds) {
        var line = VirtualLine(megabits: 5, roundTrip: 0.08, answersToLose: .max)
        line.draw(for: duration)
        let start = line.now
        _ = line.leave()
        #expect(line.now - start < 1)
    }
}
