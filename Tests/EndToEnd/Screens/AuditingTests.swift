import Foundation
import Harness
import Platform
import Support
import Testing

@testable import Fixtures

/// Questions, fields, labels and the user's own keys, on screen.
struct AuditingTests {
    let site: TestSite
    let list: String
    var workspace: Workspace { site.workspace }

    init() throws {
        let site = try TestSite()
        self.site = site
        let rows = (1...100).map { "\(site.url($0)),row \($0).,0.\($0 * 37 % 101 + 100),\(site.url($0 + 100))" }
        list = try site.workspace.write("list.csv", lines: ["image_url,caption,similarity,other"] + rows)
    }

    @Test func anAuditIsTakenUpTheNextDayAndWrittenOut() throws {
        let marks = workspace.path("picks")
        let first = try site.browse(list, "--marks", marks, "--labels", "keep,reject,unsure")
        try first.wait(for: "of 100 ")
        try first.press("wsim\t < 0.106\rSsim\t\r122")
        try first.wait(for: "1–5 of 5 matching", "similarity 0.101", "1 keep 1   2 reject 2", "✓ reject · row 41.")
        try waitUntil("the file has it all") { workspace.read("picks").contains("@\t82\t") }
        first.child.send(SIGKILL)
        try first.finish()

        let second = try site.browse(list, "--marks", marks, "--print", "index,mark")
        try second.wait(for: "1–5 of 5 matching", "3 marked")
        try second.press("3")
        #expect(try second.quit().output == "11\treject\n41\treject\n71\tkeep\n82\tunsure\n")
        let cleaned = try workspace.inview([
            "list", list, "--marks", marks, "--where", "mark is not 'reject'", "--print", "record",
        ])
        #expect(
            cleaned.lines
                == workspace.read("list.csv").split(separator: "\n").map(String.init).filter {
                    !$0.contains(/row (11|41)\./)
                })
    }

    @Test func aBadQuestionOnTheCommandLineLeavesTheTerminalAsItWas() throws {
        let session = try site.browse(list, "--where", "nope")
        try session.wait(for: "there is no field nope")
        #expect(try session.finish().status == 2)
        #expect(session.isRestored)
        #expect(site.requested == [])
    }

    @Test func aSeedComesBackUnlessItIsTurnedOff() throws {
        let marks = workspace.path("picks")
        for (flag, header) in [("--shuffle=77", "seed 77"), ("--no-grid", "seed 77"), ("--no-shuffle", "of 100 · ")] {
            let session = try site.browse(list, "--marks", marks, flag)
            try session.wait(for: header)
            try session.quit()
        }
    }

    @Test func labelsThatWereNotPrintedAreOfferedAgain() throws {
        let first = try site.browse(list, "--labels", "a,b")
        try first.wait(for: "of 100 ")
        try first.press("2")
        #expect(try first.quit().output == site.url(1) + "\n")
        let second = try site.browse(list, "--print", "mark,similarity")
        try second.wait(for: "never printed")
        try second.press("y")
        try second.wait(for: "✓ b · row 1.")
        #expect(try second.quit().output == "b\t0.137\n")
    }

    @Test func twoKeysPutAWrongGuessRightAndTheMarksGoWithTheNewPictures() throws {
        let marks = workspace.path("picks")
        let session = try site.browse(list, "--marks", marks, "--url-field", "image_url")
        try session.waitForPictures(1...12)
        try session.press("F")
        try session.wait("both candidates show") {
            $0.shows(picture: 1, x: 12, y: 3) && $0.shows(picture: 101, x: 36, y: 3)
        }
        try session.press("2 ")
        try session.wait("the rows have their other pictures") { screen in
            (2...12).allSatisfy { row in
                screen.filteredRows[row].map { screen.shows(picture: row + 100, x: 3, y: $0) } == true
            }
        }
        #expect(try session.quit().output == site.url(101) + "\n")
        let listed = try workspace.inview(["list", list, "--url-field", "image_url", "--marks", marks, "--marked"])
        #expect(listed.lines == ["row 1.\t" + site.url(101)])
    }

    @Test func theLabelsKeysAreNotOfferedWhereDigitsPickAPicture() throws {
        let session = try site.browse(list, "--url-field", "image_url", "--labels", "keep,reject")
        try session.waitForPictures(1...3)
        try session.wait(for: "2 reject 0")
        try session.press("F")
        try session.wait("only the page's own keys show") {
            $0.count(of: "as it was") == 1 && $0.count(of: "reject") == 0
        }
        try session.press("F")
        try session.wait(for: "2 reject 0")
    }

    @Test func eachRowHasItsOwnSecondPictureBesideIt() throws {
        let session = try site.browse(list, "--url-field", "image_url", "--beside", "other", "--sort", "index:desc")
        try session.wait("each row shows both") { screen in
            (89...100).allSatisfy { row in
                guard let y = screen.filteredRows[row] else { return false }
                return screen.shows(picture: row, x: 3, y: y) && screen.shows(picture: row + 100, x: 12, y: y)
            }
        }
        try session.wait("so does the preview") {
            $0.shows(picture: 100, x: 75, y: 13) && $0.shows(picture: 200, x: 104, y: 13)
        }
    }

    @Test func aPickAndASecondPictureWaitForAFoldersMetadata() throws {
        try workspace.writePictures(3)
        try workspace.write("pictures/metadata.csv", lines: ["file_name,a,b", "001.png,002.png,003.png"])
        let marks = try workspace.write("picks", lines: ["inview-marks 3", "?\tpicture=a"])
        let session = try site.browse(workspace.path("pictures"), "--marks", marks, "--beside", "b")
        try session.wait("both show") { $0.shows(picture: 2, x: 3, y: 1) && $0.shows(picture: 3, x: 12, y: 1) }
    }

    @Test func aParquetFileShowsFieldsAndSecondPictures() throws {
        let asked = try site.browse(dataset("pictures-datasets.parquet"), "--where", "label = 'fox'", "--show", "label")
        try asked.wait(for: "of 13 matching", "label fox", "#35")
        let paired = try site.browse(dataset("rivals.parquet"), "--beside", "mask")
        try paired.wait("both show") { $0.shows(picture: 1, x: 3, y: 1) && $0.shows(picture: 2, x: 12, y: 1) }
    }

    @Test(arguments: [30, 120]) func aLongCaptionHidesNoFieldAndCanBeReadToItsEnd(columns: Int) throws {
        let caption = (1...900).map { "word\($0)" }.joined(separator: " ")
        let data = "data:image/png;base64," + String(repeating: "A", count: 9000)
        let long = try workspace.write(
            "long.jsonl", lines: [#"{"url":"\#(data)","caption":"\#(caption)","last":"here"}"#])
        let session = try site.browse(long, columns: columns)
        try session.wait(for: columns == 120 ? "R shows the whole record" : "word1")
        if columns == 120 { try session.wait(for: "last          here", "(9.0 KB)") }
        try session.press("RG")
        try session.wait(for: "word900", "here")
    }

    @Test func theHelpFitsEightyByTwentyFour() throws {
        let session = try site.browse(site.list(3), columns: 80, rows: 24)
        try session.press("?")
        try session.wait(for: "╭─ Keys ─", "Move", "Find", "Take", "where, in SQL", "this help", "Graphics:")
    }

    @Test func aBoundCommandGetsTheListsTextAsDataOnly() throws {
        let evil = "$(touch ~/a); `touch ~/b` '\\\" *"
        let rows = [
            #"{"url":"-x $(touch c).png","title":"\#(evil)","n":1}"#, #"{"url":"\#(site.url(2))","title":"b"}"#,
        ]
        let command = #"e:printf '%s|' "$@" "$INVIEW_NAME" "$INVIEW_FIELD_n" "$INVIEW_INDEX" >~/out; echo to""ld"#
        let session = try site.browse(
            workspace.write("evil.jsonl", lines: rows), "--bind", command, "--bind", "ctrl-e:exit 3")
        try session.wait(for: "of 2")
        try session.press("ae")
        try session.wait(for: "told")
        let name = evil.replacing("\\", with: "")
        #expect(workspace.read("out") == "\(workspace.path("-x $(touch c).png"))|\(site.url(2))|\(name)\nb|1\n|1\n2|")
        #expect(!Files.exists(workspace.path("a")))
        try session.press("\u{5}")
        try session.wait(for: "failed with status 3")
    }

    @Test func aBoundCommandGetsEveryOneOfManyRowsEvenAfterQuitting() throws {
        let session = try site.browse(site.list(9000), "--bind", #"e:printf '%s\n' >>~/out"#)
        try session.wait(for: "of 9,000 ")
        try session.press("ae")
        try session.quit()
        let expected = (1...9000).map { site.url($0) + "\n" }.joined()
        try waitUntil("all have been written") { workspace.read("out") == expected }
    }
}
