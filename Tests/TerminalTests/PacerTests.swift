import Support
import Testing

@testable import Terminal

struct PacerTests {
    @Test(arguments: [(5, 0.08), (1, 0.08), (5, 0.3), (0.25, 0.05), (50, 0.03), (5, 0.001), (5, 1.5)])
    func aLineIsKeptBusyWithAShortQueue(megabits: Double, roundTrip: Seconds) throws {
        var line = VirtualLine(megabits: megabits, roundTrip: roundTrip)
        line.draw(for: 8)
        line.draw(for: 10)
        let allowance = Double(try #require(line.pacer.pictureAllowance))
        #expect(line.longestQueue < 0.08)
        #expect(allowance * Double(line.frameCount) > 0.8 * 10 * line.bytesPerSecond)
    }

    @Test func distanceAloneCostsNoFrames() {
        var line = VirtualLine(megabits: 5, roundTrip: 0.3)
        line.draw(for: 2, frameSize: 2000)
        line.draw(for: 2, frameSize: 2000)
        #expect(line.longestGap < 0.02)
    }

    @Test func aKeyAfterOneLargePictureWaitsForTheLineAndNotForTheAnswer() {
        var line = VirtualLine(megabits: 5, roundTrip: 0.3)
        line.draw(for: 3)
        line.wait(1)
        line.send(250_000)
        line.wait(0.42)
        #expect(line.pacer.nextFrameTime <= line.now)
    }

    @Test(arguments: [(1, 0.08), (20, 0.08), (5, 0.4), (5, 0.18), (5, 0.13), (5, 0.02)])
    func aLineThatChangesIsFollowed(megabits: Double, roundTrip: Seconds) throws {
        var line = VirtualLine(megabits: 5, roundTrip: 0.08)
        line.draw(for: 3)
        line.bytesPerSecond = megabits * 125_000
        line.roundTrip = roundTrip
        line.draw(for: 5)
        line.draw(for: 5)
        let allowance = Double(try #require(line.pacer.pictureAllowance))
        #expect(line.longestQueue < 0.08)
        #expect(allowance * Double(line.frameCount) > 0.7 * 5 * line.bytesPerSecond)
    }

    @Test func aLocalTerminalGetsEveryFrameWholeThoughItWasSlowToOpen() {
        var line = VirtualLine(megabits: 200, roundTrip: 0.2, route: .unknown)
        line.roundTrip = 0.003
        line.wait(0.2)
        #expect(line.pacer.pictureAllowance == nil)
        line.draw(for: 2, frameSize: 100_000)
        #expect(line.pacer.pictureAllowance == nil)
        #expect(line.longestGap < 0.02)
    }

    @Test func aFarTerminalIsFoundOutWithoutHelpFromTheEnvironment() {
        var line = VirtualLine(megabits: 5, roundTrip: 0.08, route: .unknown)
        line.draw(for: 0.5, frameSize: 2000)
        #expect(line.pacer.pictureAllowance != nil)
    }

    @Test func anEmptyFrameAsksNothing() {
        var line = VirtualLine(megabits: 5, roundTrip: 0.08)
        line.wait(1)
        #expect(line.pacer.send([], at: line.now) == [])
    }

    @Test func aMuteTerminalIsAskedOnlyOnceAndOverSSHIsTakenForAModestLine() {
        var line = VirtualLine(megabits: 5, roundTrip: 0.08, answersToLose: .max)
        line.draw(for: 2.1)
        #expect(line.longestGap < 0.25)
        #expect(line.pacer.endOfPictureHold(at: line.now) == nil)
        line.draw(for: 10)
        #expect(line.questionCount == 1)
        #expect(line.pacer.pictureAllowance == 20_000)
        #expect(line.longestGap < 0.05)
        #expect(line.longestQueue < 0.05)
    }

    @Test func aMuteTerminalIsOtherwiseTakenForALocalOne() {
        var line = VirtualLine(megabits: 500, roundTrip: 0, route: .unknown, answersToLose: .max)
        line.draw(for: 3, frameSize: 300_000)
        #expect(line.pacer.pictureAllowance == nil)
        #expect(line.longestGap < 0.02)
    }

    @Test func aMultiplexersQuickAnswerSaysNothingOfTheLineBehindIt() {
        let route = TerminalRoute(environment: ["SSH_TTY": "/dev/pts/0", "TMUX": "/tmp/tmux-0/default,1,0"])
        var line = VirtualLine(megabits: 500, roundTrip: 0.001, route: route)
        line.draw(for: 3)
        #expect(line.pacer.pictureAllowance == 20_000)
    }

    @Test func aTerminalThatStopsAnsweringIsWaitedForOnceAndBriefly() {
        var line = VirtualLine(megabits: 5, roundTrip: 0.08)
        line.draw(for: 3)
        line.answersToLose = .max
        line.draw(for: 2)
        #expect(line.longestGap > 0.5)
        #expect(line.longestGap < 1.2)
        line.draw(for: 3)
        #expect(line.longestGap < 1.5)
        #expect(line.pacer.endOfPictureHold(at: line.now) == nil)
        line.draw(for: 10)
        #expect(line.longestGap < 0.06)
    }

    @Test func aLostAnswerHoldsNothingUpAndIsWrittenOff() {
        var line = VirtualLine(megabits: 5, roundTrip: 0.08)
        line.draw(for: 3)
        line.answersToLose = 1
        line.draw(for: 5)
        #expect(line.longestGap < 0.2)
        for _ in 1...2 {
            line.wait(6)
            line.send(1000)
        }
        line.wait(1)
        #expect(line.pacer.lastCall(at: line.now) == nil)
    }

    @Test func onTheWayOutAnswersAreWaitedForUntilTheQueueHasDrained() throws {
        var line = VirtualLine(megabits: 1, roundTrip: 0.08)
        line.draw(for: 5)
        line.send(400_000)
        let lastCall = try #require(line.pacer.lastCall(at: line.now))
        line.wait(lastCall - line.now)
        #expect(line.pacer.openQuestionCount == 0)
    }

    @Test func answersThatAreReadLateDoNotMakeATerminalFar() {
        var pacer = Pacer(route: .unknown)
        for second in 1...10 {
            pacer.noteProbeQuestion(at: Seconds(second))
            pacer.stopTiming()
            pacer.takeAnswer(at: Seconds(second) + 0.5)
        }
        #expect(pacer.pictureAllowance == nil)
    }
}
