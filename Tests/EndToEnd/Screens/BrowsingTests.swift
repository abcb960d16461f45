import Foundation
import Harness
import Platform
import Testing

@testable import Fixtures

/// Moving about, and doing something with a row.
struct BrowsingTests {
    let site: TestSite

    init() throws {
        site = try TestSite()
    }

    @Test func theMouseAndTheHalfScreenKeysMove() throws {
        let session = try site.browse(site.list(100), "--print", "index")
        try session.wait(for: " 1–12 of")
        try session.press(Keys.mouse(.wheelDown, x: 5, y: 5))
        try session.wait(for: " 2–13 ")

        let clickThirdRow = Keys.mouse(.left, x: 20, y: 8)
        try session.press(clickThirdRow + " " + Keys.controlD)
        try session.wait(for: " 8–19 ")
        try session.press(Keys.controlF)
        try session.wait(for: " 20–31 ")
        try session.press(Keys.controlU + Keys.controlB)
        try session.wait(for: " 2–13 ")

        let clickEndOfScrollBar = Keys.mouse(.left, x: 60, y: 39)
        try session.press(clickEndOfScrollBar)
        try session.wait(for: " 89–100 ")
        #expect(try session.quit().output == "4\n")
    }

    @Test func anAddressIsCopiedAndOpenedWithoutAShell() throws {
        let recorder = #"""
            #!/bin/sh
            printf '%s\n' "$@" >> "$HOME/opened"
            """#
        try site.workspace.write("bin/xdg-open", recorder.utf8, mode: 0o755)
        let address = site.url(1) + "?a=$(b) c"
        let localFile = try site.workspace.write("run.desktop", TestSite.picture(1))
        let session = try site.browse(site.workspace.write("list", lines: [address, localFile]))
        try session.wait(for: "● 1.png", "● run.desktop")

        try session.press("yojo")
        let clipboardCommand = "]52;c;" + Data(address.utf8).base64EncodedString()
        try session.wait("it is copied") { $0.strings.contains(clipboardCommand) }
        try session.wait(for: "only an http(s) address")
        try waitUntil("it is opened") { site.workspace.read("opened") == address + "\n" }
    }

    @Test func aSaveOutlivesScrollingAndQuittingAsksFirst() throws {
        let session = try site.browse(site.list(100) { $0 == 2 ? "stall" : "ok" })
        try session.wait(for: "row 1.")
        try session.press("   s~/out\rG")
        try session.wait(for: "2 of 3 saved", "In progress", "✓ row 1.", "● row 100.")
        try waitUntil("the rows in view have ended, and the save's has not") { site.open == [2] }
        try session.press("q")
        try session.wait(for: "Cancel it and quit?")
        try session.press("nx")
        try session.wait(for: "cancelled: 2 of 3 saved")
        #expect(site.savedFiles == ["row 1..png", "row 3..png"])
        #expect(try Files.read(site.workspace.path("out/row 3..png")) == TestSite.picture(3))
    }

    @Test func defaultFlagsAreForBrowsingOnly() throws {
        let list = try site.list(1)
        let environment = ["INVIEW_OPTS": "--filter 'sepia' --print=index"]
        try site.browse(list, environment: environment).wait(for: "sepia")
        #expect(try site.workspace.inview(["list", list], environment: environment).lines == [site.line(1)])
    }

    @Test func mistakesGetASuggestion() throws {
        let list = try site.list(1)
        #expect(try site.workspace.inview([list, "--gird"]).errors.contains("did you mean --grid?"))
        #expect(try site.workspace.inview(["lsit", list]).errors.contains("did you mean list?"))
    }
}
