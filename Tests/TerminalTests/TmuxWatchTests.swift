import Graphics
import Testing

@testable import Terminal

struct TmuxWatchTests {
    var watch = TmuxWatch()

    func answer(isShown: Bool = true, client: Int = 1) -> String {
        "on|RGB|kitty(0.41.1)\n\(isShown ? 1 : 0)\n/dev/pts/3 \(client) 0\n/dev/pts/3\n"
    }

    @Test mutating func nothingIsLostWhileTheSameTerminalLooksOn() {
        #expect(!watch.take(answer()).hasLostPictures)
        #expect(!watch.take(answer()).hasLostPictures)
    }

    @Test mutating func whatWasSentToAHiddenPaneIsSentAgainOnceItIsShown() {
        #expect(!watch.take(answer(isShown: false)).hasLostPictures)
        #expect(watch.take(answer()).hasLostPictures)
        #expect(!watch.take(answer()).hasLostPictures)
    }

    @Test mutating func onlyAPaneThatWasSeenCanLeaveTheView() {
        _ = watch.take(answer(isShown: false))
        #expect(!watch.hasLeftView)
        _ = watch.take(answer())
        _ = watch.take(answer(isShown: false))
        #expect(watch.hasLeftView)
    }

    @Test(arguments: [true, false]) mutating func onlyWhatWasSentWithoutTheFocusIsSentAgainWithIt(sends: Bool) {
        watch.noteFocus(isGained: false, at: 1)
        if sends { watch.noteFrame() }
        watch.noteFocus(isGained: true, at: 1.1)
        #expect(watch.take(answer()).hasLostPictures == sends)
    }

    @Test mutating func aTerminalThatAttachesHasSeenNothing() {
        _ = watch.take(answer())
        #expect(watch.take(answer(client: 2)).hasLostPictures)
    }

    @Test mutating func atRestTmuxIsNotAskedAndAfterASignItIsGivenTimeToRedraw() {
        #expect(watch.nextQuestionTime == nil)
        watch.noteFocus(isGained: true, at: 10)
        #expect(watch.nextQuestionTime == 10.2)
    }

    @Test(arguments: [
        ("RGB", "/dev/pts/1", ColorDepth.direct), ("256", "/dev/pts/1", .indexed), ("", "/dev/pts/1", .eight),
        ("", "/dev/pts/12", .indexed),
    ])
    func theColoursAreThoseOfOurOwnTerminalOutside(features: String, client: String, depth: ColorDepth) {
        let text = """
            off|\(features)|
            1

            \(client)
            Terminal 0: xterm-256color for /dev/pts/12, flags=0x60:
              13: colors: (number) 256
             190: setrgbf: [missing]
            Terminal 1: mlterm for /dev/pts/1, flags=0x60:
              13: colors: (number) 8
            """
        #expect(TmuxAnswer(text).outerTerminalColors == depth)
    }
}
