import Harness
import Platform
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

    @Test func theManPageHasEveryFlagAndUninstallingLeavesNoFile() throws {
        let flags = Set(
            try workspace.run([workspace.path("usr/bin/inview"), "--help"]).output.matches(of: /--[a-z0-]+/).map(
                \.output))
        let page = try workspace.run(["man", "--warnings", "--nh", "-l", workspace.path("usr/share/man/man1/inview.1")])
        #expect(flags.count > 30 && flags.allSatisfy(page.output.contains) && page.errors == "")
        try make("uninstall")
        let leftovers = try workspace.run(["find", workspace.path("usr"), "-type", "f"])
        #expect(leftovers.status == 0)
        #expect(leftovers.lines == [])
    }

    @Test(arguments: ["bash", "zsh", "fish"]) func eachShellCompletesCommandsFlagsAndValues(shell: String) throws {
        let share = workspace.path("usr/share")
        try workspace.write(".bashrc", lines: [". \(share)/bash-completion/completions/inview"])
        try workspace.write(
            ".zshrc", lines: ["fpath=(\(share)/zsh/site-functions $fpath)", "autoload compinit", "compinit -u"])
        try workspace.write(
            ".config/fish/config.fish", lines: ["source \(share)/fish/vendor_completions.d/inview.fish"])
        try workspace.write(".local/share/fish/generated_completions/none", [])
        try workspace.write("bin/inview", "#!/bin/sh\necho \"$@\" >> \"$HOME/typed\"".utf8, mode: 0o755)
        let session = try TerminalSession([shell, "-i"], in: workspace, printsToScreen: true)
        try session.wait("it prompts") { $0.lines.joined().contains { "#$%>".contains($0) } }
        try session.press("inview sav\t--conv\tjp\t\rinview learn fan\t\r")
        try waitUntil("both are completed:\n\(session.text)") {
            workspace.read("typed") == "save --convert jpeg\nlearn fan-in\n"
        }
    }
}
