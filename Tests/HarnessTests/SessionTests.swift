import Harness
import Support
import Testing

/// The harness around small shell commands.
struct SessionTests {
    let workspace: Workspace

    init() throws {
        workspace = try Workspace()
    }

    @Test func aRunKeepsItsStreamsAndItsStatusApart() throws {
        let run = try workspace.run(["sh", "-c", "cat; echo oh >&2; exit 3"], input: Array("a\nb\n".utf8))
        #expect(run.lines == ["a", "b"])
        #expect(run.errors == "oh\n")
        #expect(run.status == 3)
    }

    @Test func keysReachTheProgramAndItsOutputStaysOffTheScreen() throws {
        let session = try TerminalSession(["sh", "-c", "echo name? >&2; read name; echo hello $name"], in: workspace)
        try session.wait(for: "name?")
        try session.press("heron\n")
        #expect(try session.finish().output == "hello heron\n")
        #expect(!session.text.contains("hello"))
        #expect(session.isRestored)
    }

    @Test(arguments: ["stty raw", #"printf '\033[?25l' >&2"#, #"printf '\033[?1049h' >&2"#])
    func aTerminalThatIsLeftChangedIsNotRestored(command: String) throws {
        let session = try TerminalSession(["sh", "-c", command], in: workspace)
        try session.finish()
        #expect(!session.isRestored)
    }

    @Test func aWaitThatIsNeverSatisfiedFails() throws {
        let session = try TerminalSession(["true"], in: workspace)
        #expect(throws: Failure.self) { try session.wait(for: "anything", patience: 0) }
    }
}
