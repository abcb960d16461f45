import Checking
import Platform
import Support
import Terminal
import Testing

@testable import Lessons

struct RecordingTests {
    /// As the checks in a folder of `inview-exercises 1` write them.
    static func note(_ time: Double, _ kind: String, scene: Int = 0) -> String {
        "\u{1E}{\"scene\":\(scene),\"time\":\(time),\"kind\":\(kind)}"
    }

    static func visit(_ time: Double, _ state: String, _ fraction: Double) -> String {
        note(time, #"{"visit":{"_0":{"number":0,"name":"photo","state":"\#(state)","fraction":\#(fraction)}}}"#)
    }

    static let story = [
        note(0, #"{"began":{"title":"A row leaves"}}"#),
        note(0, #"{"lane":{"name":"photo","_1":{"waiting":{}}}}"#),
        visit(0.4, "sending", 0),
        note(1.05, #"{"cancel":{}}"#),
        visit(1.06, "hungUp", 0.5),
        note(1.5, #"{"log":{"_0":"over"}}"#),
    ]

    func recording(of lines: [String]) -> Recording {
        var recording = Recording()
        for line in lines { recording.take(line) }
        return recording
    }

    @Test func aTimelineHasAMarkAtTheCancelAnAxisWhatTheServerSawAndALegend() throws {
        _ = System.adoptLocale()
        let scene = try #require(recording(of: Self.story).scenes.first)
        let column = Timelines.Column(title: "title", scene: scene, isLive: false)
        let lines = Timelines([column], leastSpan: 3).lines(width: 42, mostLanes: 8).map(\.string.trimmed)
        let expected: [StyledText] = [
            "title",
            "photo       ····━━━━━━┊✗",
            "0─────────1 s───────2 s───────",
            "server saw  1 of 1 hang up, sent 30 KB",
            "· waits  ━ downloads  ✗ hangs up  ┊ cancel",
        ]
        #expect(lines == expected.map(\.string))
    }

    @Test func withTooLittleRoomTheFirstAndTheLastLanesStay() throws {
        let lanes = (1...7).map { Self.note(0, #"{"lane":{"name":"row\#($0)","_1":{"waiting":{}}}}"#) }
        let scene = try #require(recording(of: [Self.story[0]] + lanes).scenes.first)
        let column = Timelines.Column(title: "title", scene: scene, isLive: false)
        let lines = Timelines([column], leastSpan: 3).lines(width: 42, mostLanes: 5)
        #expect(lines[1...2].map { $0.string.prefix(4) } == ["row1", "row2"])
        #expect(lines[3].string.hasSuffix("3 more"))
        #expect(lines[4...5].map { $0.string.prefix(4) } == ["row6", "row7"])
    }

    @Test func whatTheCodePrintsIsLoggedEvenOnTheLineOfANote() {
        let verdict = Self.note(2, #"{"verdict":{"_0":{"failed":{"why":"No."}}}}"#)
        let recording = recording(of: Self.story + ["Passed.", "half a line" + verdict])
        #expect(recording.scenes[0].log.map(\.text) == ["over", "Passed.", "half a line"])
        #expect(recording.verdict == .failed(why: "No."))
    }

    @Test func aLateNoteFromAnEarlierSceneIsDropped() {
        let next = Self.note(0, #"{"began":{"title":"Next"}}"#, scene: 1)
        let recording = recording(of: Self.story + [next, Self.visit(2, "sent", 1)])
        #expect(recording.scenes.map(\.requests.count) == [1, 0])
        #expect(recording.scenes[0].requests[0]?.visit.state == .hungUp)
    }

    @Test func aCrashIsToldWithTheRuntimesOwnWords() {
        var recording = recording(of: Self.story + ["Swift/Array.swift:1: Fatal error: Index out of range"])
        recording.ending = .exited(status: 132)
        #expect(recording.mishap == "It crashed (illegal instruction). Fatal error: Index out of range")
    }
}
