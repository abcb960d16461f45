import Harness
import Testing

struct InstallTests {
    let workspace: Workspace

    init() throws {
        workspace = try Workspace()
        try make("install")
    }

    func make(_ target: String) throws {
        // `-o build` takes the binary as it is: this test's own run holds the build folder's lock.
        let run = try workspace.run([
            "make", "-C", Workspace.checkout, "-o", "build", target, "DESTDIR=" + workspace.folder, "PREFIX=/usr",
        ])
        try #require(run.status == 0, "\(run.errors)")
    }

    /// Has each of the three shells load the installed completions.
    func configureShells() throws {
        let share = workspace.path("usr/share")
        try workspace.write(".bashrc", lines: [". \(share)/bash-completion/completions/inview"])
        try workspace.write(
            ".zshrc", lines: ["fpath=(\(share)/zsh/site-functions $fpath)", "autoload compinit", "compinit -u"])
        try workspace.write(
            ".config/fish/config.fish", lines: ["source \(share)/fish/vendor_completions.d/inview.fish"])
        // Without this folder, fish starts to read every man page on the machine.
        try workspace.write(".local/share/fish/generated_completions/none", [])
    }

    @Test func theManPageHasEveryFlagAndUninstallingLeavesNoFile() throws {
        let help = try workspace.run([workspace.path("usr/bin/inview"), "--help"]).output
        let flags = Set(help.matches(of: /--[a-z0-]+/).map(\.output))
        let page = try workspace.run(["man", "--warnings", "--nh", "-l", workspace.path("usr/share/man/man1/inview.1")])
        let missingFlags = flags.filter { !page.output.contains($0) }
        #expect(flags.count > 30)
        #expect(missingFlags == [])
        #expect(page.errors == "")

        try make("uninstall")
        let leftovers = try workspace.run(["find", workspace.path("usr"), "-type", "f"])
        #expect(leftovers.status == 0)
        #expect(leftovers.lines == [])
    }

    @Test(arguments: ["bash", "zsh", "fish"])
    func eachShellCompletesCommandsFlagsAndValues(shell: String) throws {
        try configureShells()
        let recorder = """
            #!/bin/sh
            echo "$@" >> "$HOME/typed"
            """
        try workspace.write("bin/inview", recorder.utf8, mode: 0o755)
        let session = try TerminalSession([shell, "-i"], in: workspace, printsToScreen: true)
        try session.wait("it prompts") { screen in ["#", "$", "%", ">"].contains(where: screen.shows) }
        try session.press("inview sav\t--conv\tjp\t\r")
        try session.press("inview learn fan\t\r")
        try waitUntil("both are completed:\n\(session.text)") {
            workspace.read("typed") == "save --convert jpeg\nlearn fan-in\n"
        }
    }
}
