import Demo
import Foundation
import Harness
import Platform
import Support
import Testing

@testable import Fixtures

struct BrowsingTests {
    let site: TestSite

    init() throws {
        site = try TestSite()
    }

    @Test func thePreviewShowsTheLargeVersionAndTheRecordsOtherFields() throws {
        let list = try site.workspace.write(
            "list.csv",
            lines: ["title,thumbnail,image,camera"]
                + (1...2).map { "row \($0).,\(site.url($0)),\(site.url($0 + 100)),Box \($0)" })
        let session = try site.browse(list)
        try session.waitForPictures(1...2)
        try session.waitForPreview(of: 101)
        try session.wait(for: "camera        Box 1", site.url(101), "64×48 PNG", "thumbnail: thumbnail")
        #expect(!site.requested.contains(102))
        try session.press("\rl")
        try session.wait("the next fills the screen") { $0.shows("2 of 2") && $0.shows(picture: 102, x: 20, y: 20) }
    }

    @Test func thePreviewShowsTheThumbnailUntilItHasMoreAndIsCancelledWhenItLeaves() throws {
        let session = try site.browse(
            site.workspace.write(
                "list.csv",
                lines: ["thumbnail,image"] + (1...2).map { "\(site.url($0)),\(site.url($0 + 100, "stall"))" }))
        try session.waitForPreview(of: 1)
        try waitUntil("the large one is asked for") { site.open == [101] }
        try session.press("j")
        try waitUntil("it is hung up on") { site.hungUp == [101] && site.open == [102] }
    }

    @Test func aRowWhoseSmallVersionIsDeadUsesThePictureItself() throws {
        try site.browse(
            site.workspace.write(
                "list.csv", lines: ["title,thumbnail,image", "row 5.,\(site.url(404, "status")),\(site.url(5))"])
        ).waitForPictures(5...5)
    }

    @Test func aLateAnswerThatTheBackgroundIsLightDarkensTheTextAndIsNoKey() throws {
        let session = try site.browse(site.list(3))
        try session.wait("the title is cyan") { $0.textColour(x: 1, y: 0) == 6 }
        try session.press("\u{1B}]11;rgb:ffff/ffff/eeee\u{1B}\\")
        try session.wait("the title is blue") { $0.textColour(x: 1, y: 0) == 4 && $0.shows("filter: none") }
    }

    @Test func theGridMovesInTwoDirectionsAndCancelsWhatLeaves() throws {
        let session = try site.browse(site.list(200) { $0 == 3 ? "stall" : "ok" }, "--grid")
        try session.wait("tile 2 is there") { $0.shows("1–30 of") && $0.shows(picture: 2, x: 25, y: 3) }
        try session.press("lj +")
        try session.wait(for: "1–20 of")
        try waitUntil("only tile 3 is still loading") { site.open == [3] }
        #expect(!site.hungUp.contains(3))
        try session.press("G")
        try waitUntil("tile 3 is hung up on") { site.hungUp.contains(3) }
        #expect(try session.quit().output == site.url(8) + "\n")
    }

    @Test(arguments: [("heron", [1, 2, 4]), ("Heron", [1]), ("grey HÉRON", [2]), ("3.png", [3]), ("nothing", [])])
    func aSearchMatchesAllItsWordsAndMarksStayWithTheirRows(query: String, rows: [Int]) throws {
        let lines = [
            "Héron\t" + site.url(1), "a grey HERON\t" + site.url(2), "Egret\t" + site.url(3),
            site.server.url("/h%C3%A9ron.png"),
        ]
        let session = try site.browse(site.workspace.write("list", lines: lines), "--print", "index")
        try session.wait(for: "Egret")
        try session.press("/\u{1B}[200~\(query)\u{1B}[201~\ra")
        #expect(try session.quit().output == rows.map { "\($0)\n" }.joined())
    }

    @Test func searchingNarrowsAsYouTypeAndEscapeKeepsTheSelectedRow() throws {
        let session = try site.browse(site.list(900))
        try session.wait(for: "of 900")
        try session.press("/row /77.")
        try session.wait("one row is left, with its own picture") {
            $0.shows("of 1 matching") && $0.shows("#77") && $0.showsOwnPictures([77])
        }
        try session.press("\u{1B}")
        try session.wait(for: "of 900")
        try session.press(" :500\r ")
        #expect(try session.quit().output == "\(site.url(77))\n\(site.url(500))\n")
    }

    @Test func tabShowsTheMarkedTheLoadedAndTheFailed() throws {
        let session = try site.browse(site.list(5) { $0 == 4 ? "empty" : "ok" })
        try session.wait("all have ended") { $0.filteredRows.count == 4 && $0.shows("✗ row 4.") }
        for (keys, header) in [
            ("  \t", "of 2 marked rows"), ("\t", "of 4 loaded rows"), ("\t", "of 1 failed rows"), ("\t", "of 5 ·"),
        ] {
            try session.press(keys)
            try session.wait(for: header)
        }
    }

    @Test func aShuffleIsRepeatableShowsRowsUnderTheirOwnNumbersAndKeepsATally() throws {
        let list = try site.list(200)
        let samples = try ["7", "7", "8"].map { seed in
            let session = try site.browse(list, "--shuffle=" + seed)
            try session.wait(for: "12 seen · 0% failed · 0% marked")
            let rows = session.look { $0.filteredRows }.sorted { $0.value < $1.value }.map(\.key)
            #expect(session.look { $0.showsOwnPictures(rows) && $0.shows("#\(rows[0])") })
            try session.press("   ")
            try session.wait(for: "25% marked")
            #expect(try session.quit().output == rows.prefix(3).sorted().map { site.url($0) + "\n" }.joined())
            return rows
        }
        #expect(samples[0] == samples[1] && samples[0] != samples[2] && samples[0] != samples[0].sorted())
    }

    @Test func theMouseAndTheHalfScreenKeysMove() throws {
        let session = try site.browse(site.list(100), "--print", "index")
        try session.wait(for: " 1–12 of")
        for (keys, range) in [
            ("\u{1B}[<65;5;5M", " 2–13 "), ("\u{1B}[<0;20;8M \u{04}", " 8–19 "), ("\u{06}", " 20–31 "),
            ("\u{15}\u{02}", " 2–13 "), ("\u{1B}[<0;60;39M", " 89–100 "),
        ] {
            try session.press(keys)
            try session.wait(for: range)
        }
        #expect(try session.quit().output == "4\n")
    }

    @Test func anAddressIsCopiedAndOpenedWithoutAShell() throws {
        try site.workspace.write(
            "bin/xdg-open", "#!/bin/sh\nprintf '%s\\n' \"$@\" >> \"$HOME/opened\"".utf8, mode: 0o755)
        let address = site.url(1) + "?a=$(b) c"
        let session = try site.browse(
            site.workspace.write("list", lines: [address, site.workspace.write("run.desktop", TestSite.picture(1))]))
        try session.wait("both are loaded") { $0.count(of: "●") == 3 }
        try session.press("yojo")
        try session.wait("it is copied") {
            $0.strings.contains("]52;c;" + Data(address.utf8).base64EncodedString())
                && $0.shows("only an http(s) address")
        }
        try waitUntil("it is opened") { site.workspace.read("opened") == address + "\n" }
    }

    @Test func aSaveOutlivesScrollingAndQuittingAsksFirst() throws {
        let session = try site.browse(site.list(100) { $0 == 2 ? "stall" : "ok" })
        try session.wait(for: "row 1.")
        try session.press("   s~/out\rG")
        try session.wait(for: "2 of 3 saved", "In progress", "✓ row 1.", "● row 100.")
        #expect(site.open == [2])
        try session.press("q")
        try session.wait(for: "Cancel it and quit?")
        try session.press("nx")
        try session.wait(for: "cancelled: 2 of 3 saved")
        #expect(
            try site.savedFiles == ["row 1..png", "row 3..png"]
                && Files.read(site.workspace.path("out/row 3..png")) == TestSite.picture(3))
    }

    @Test func defaultFlagsAreForBrowsingOnlyAndMistakesGetASuggestion() throws {
        let (list, environment) = (try site.list(1), ["INVIEW_OPTS": "--filter 'sepia' --print=index"])
        try site.browse(list, environment: environment).wait(for: "sepia")
        #expect(
            try site.workspace.inview(["list", list], environment: environment).lines == ["row 1.\t" + site.url(1)])
        #expect(try site.workspace.inview([list, "--gird"]).errors.contains("did you mean --grid?"))
        #expect(try site.workspace.inview(["lsit", list]).errors.contains("did you mean list?"))
    }

    @Test func aBrokenListSaysSoAndItsRowsStayUsable() throws {
        let session = try site.browse(site.workspace.write("list", "[\"\(site.url(1))\",\noops]".utf8))
        try session.wait(for: "line 2: expected a value", "list incomplete")
        try session.press(" ")
        #expect(try session.quit() == (1, site.url(1) + "\n"))
    }
}
