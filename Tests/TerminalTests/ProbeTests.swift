import Graphics
import Imaging
import ScreenBasics
import Support
import Testing

@testable import Terminal

struct ProbeTests {
    private func probe(answered text: String = "") -> Probe {
        var probe = Probe(forcing: nil, environment: [:])
        var parser = InputParser()
        for case .reply(let reply) in parser.feed(Array(text.utf8)) {
            probe.take(reply)
        }
        return probe
    }

    private func display(afterAnswers text: String) -> Display {
        let probe = probe(answered: text)
        var display = Display(colors: .direct, isUnicode: true)
        display.adapt(to: GraphicsChoice(probe.clues, display: display), probe: probe, window: nil)
        return display
    }

    @Test func eachRoundEndsWithTheQuestionThatEveryTerminalAnswers() {
        let probe = probe()
        #expect(String(utf8: probe.begin()) == "\u{1B}[>0q\u{1B}[16t\u{1B}]11;?\u{1B}\\\u{1B}[c")
        #expect(String(utf8: probe.askMore(about: .kitty)) == "\u{1B}[?2026$p\u{1B}[c")
        #expect(String(utf8: probe.askMore(about: .sixel)) == "\u{1B}[?2026$p\u{1B}[?1;3;256S\u{1B}[?2;1;0S\u{1B}[c")
    }

    @Test func aSimpleTerminalIsAskedNoMore() {
        let probe = probe()
        #expect(probe.askMore(about: .cells) == [])
        #expect(probe.askAboutCellsAgain() == [])
    }

    @Test func theAnswersAreTakenIn() {
        let probe = probe(answered: "\u{1B}P>|foot(1.13)\u{1B}\\\u{1B}[6;20;10t\u{1B}[?2026;2$y\u{1B}[?62;4;22c")
        #expect(probe.clues.name == "foot(1.13)")
        #expect(probe.cellPixels == PixelSize(10, 20))
        #expect(probe.holdsFrames)
        #expect(probe.clues.claimsSixel)
    }

    /// As xterm, kitty and mlterm answer, and then a terminal that knows only its palette, and tmux.
    @Test(arguments: [
        ("P1$r0;38:2::1:2:3m", ColorDepth.direct), ("P1$r38:2:1:2:3m", .direct), ("P1$r0;38;5;16m", .indexed),
        ("]4;255;rgb:eeee/eeee/eeee", .indexed), ("P0$r", .eight), ("P1$r0;1;2;3m", .eight),
    ])
    func aTerminalMayHaveMoreColoursThanItClaims(answer: String, depth: ColorDepth) {
        #expect(probe(answered: "\u{1B}\(answer)\u{1B}\\").colors(claimed: .eight) == depth)
    }

    @Test func coloursAreAskedAboutOnceAndNeverOfAVT100() {
        var simple = probe(answered: "\u{1B}[?1;2c")
        #expect(simple.askAboutColors(beyond: .eight) == [])
        var able = probe(answered: "\u{1B}[?64;1;2c")
        #expect(able.askAboutColors(beyond: .direct) == [])
        #expect(able.askAboutColors(beyond: .none) == [])
        #expect(able.askAboutColors(beyond: .eight) != [])
        #expect(able.askAboutColors(beyond: .eight) == [])
    }

    @Test func aTerminalOfClassFourDoesNotClaimSixel() {
        #expect(!probe(answered: "\u{1B}[?4;6c").clues.claimsSixel)
    }

    @Test func anUnknownModeDoesNotHoldFrames() {
        #expect(!probe(answered: "\u{1B}[?2026;0$y").holdsFrames)
    }

    @Test(arguments: [("ffff/ffff/dddd", true), ("ff/ff/ff", true), ("8888/8888/8888", false), ("0/0/f", false)])
    func aBackgroundAboveMidGreyIsLight(color: String, isLight: Bool) {
        #expect(probe(answered: "\u{1B}]11;rgb:\(color)\u{7}").hasLightBackground == isLight)
    }

    @Test func anAbsurdCellSizeIsNotBelieved() {
        #expect(display(afterAnswers: "\u{1B}[6;20;10t").cellPixels == PixelSize(10, 20))
        #expect(display(afterAnswers: "\u{1B}[6;0;0t").cellPixels == PixelSize(8, 16))
        #expect(display(afterAnswers: "\u{1B}[6;999;999t").cellPixels == PixelSize(8, 16))
    }

    @Test func picturesAreKeptWithinWhatTheProtocolCanShow() {
        #expect(display(afterAnswers: "\u{1B}[?2;0;1000;800S\u{1B}[?62;4c").largestPicture == PixelSize(1000, 800))
        #expect(display(afterAnswers: "\u{1B}[?2;0;0;0S\u{1B}[?62;4c").largestPicture == PixelSize(8192, 8192))
        #expect(display(afterAnswers: "\u{1B}P>|ghostty\u{1B}\\").largestPicture == PixelSize(1960, 3920))
    }
}
