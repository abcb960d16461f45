import Demo
import Harness
import Platform
import Testing

@testable import Fixtures

/// `--where`, `--sort` and `--shard`, in the commands without a screen.
struct SelectingTests {
    let site: TestSite
    let list: String
    var workspace: Workspace { site.workspace }
    var out: String { workspace.path("out") }

    init() throws {
        let site = try TestSite()
        self.site = site
        let rows = (1...10).map { "\(site.url($0)),\($0 <= 4 ? "twin" : "row \($0)"),\($0 * 7 % 10)" }
        list = try site.workspace.write("list.csv", lines: ["url,title,score"] + rows)
    }

    @Test func listPrintsAnyFieldInTheOrderAskedFor() throws {
        let run = try workspace.inview([
            "list", list, "--where", "score < 3", "--sort", "score:desc", "--print", "score,index",
        ])
        #expect(run.lines == ["2\t6", "1\t3", "0\t10"])
    }

    @Test(arguments: ["list", "save", "check"], [["--where", "scor"], ["--where", "score <"], ["--sort", "scor"]])
    func aBadQuestionIsWrongUsageAndNothingIsDone(command: String, flags: [String]) throws {
        let folder = command == "save" ? ["--to", out] : []
        let run = try workspace.inview([command, list] + flags + folder)
        #expect(run.status == 2)
        #expect(run.errors.contains("title, score"))
        #expect(run.output == "")
        #expect(site.requested == [])
        #expect(!Files.exists(out))
    }

    @Test(arguments: ["0/3", "4/3", "1", "1/0", "a/b", "1/2/3"]) func aBadShardIsWrongUsage(shard: String) throws {
        let run = try workspace.inview(["list", list, "--shard", shard])
        #expect(run.status == 2)
        #expect(run.errors.contains("K from 1 to N"))
    }

    @Test func severalConditionsMustAllHold() throws {
        let run = try workspace.inview([
            "list", list, "--where", "score < 3 or 0", "--where", "index > 3", "--print", "index",
        ])
        #expect(run.lines == ["6", "10"])
    }

    @Test func anOldFailureDoesNotUndoWhatAShardHasSaved() throws {
        let rows = try workspace.write("rows.txt", lines: ["late.png", "dead.png"])
        let flaky = try TestSite { [workspace] visit in
            Files.exists(workspace.path("up")) && visit.path == "/late.png" ? nil : Reply(404)
        }
        let save = ["save", rows, "--to", out, "--base", flaky.server.url("/")]
        _ = try workspace.inview(save)
        try workspace.write("up", [])
        #expect(try workspace.inview(save + ["--shard", "1/2"]).errors.contains("1 saved"))
        _ = try workspace.inview(save)
        #expect(try workspace.inview(save).errors.contains("0 saved, 1 already there"))
    }

    @Test func saveFetchesOnlyTheMatches() throws {
        let run = try workspace.inview(["save", list, "--where", "score > 7", "--to", out])
        #expect(run.status == 0)
        #expect(site.requested.sorted() == [4, 7])
    }

    @Test func gnuParallelSpreadsACheckWithEachRowOnce() throws {
        try workspace.shell("parallel '\(Workspace.binary) check list.csv --shard {}/3 >report-{}.jsonl' ::: $(seq 3)")
        let reports = (1...3).map { workspace.path("report-\($0).jsonl") }
        #expect((1...3).map { workspace.read("report-\($0).jsonl").split(separator: "\n").count } == [4, 3, 3])
        let merged = try workspace.inview(["list", "--sort", "field:index", "--print", "url"] + reports)
        #expect(merged.lines == (1...10).map { site.url($0) })
        #expect(site.requested.sorted() == Array(1...10))
    }

    @Test func aTwinIsKnownHoweverLongTheListBeforeIt() throws {
        try writeLongList()
        let run = try workspace.inview(["save", workspace.path("long.csv"), "--shard", "400000/400000", "--to", out])
        #expect(run.lines == ["\(site.url(1))\t\(out)/row 200000-400000.png"])
    }

    @Test func aSaveStopsWhenItCannotKeepItsNames() throws {
        try writeLongList()
        let save = "\(Workspace.binary) save \(workspace.path("long.csv")) --shard 400000/400000 --to \(out)"
        let run = try workspace.run(["sh", "-c", "ulimit -f 100; exec " + save])
        #expect(run.status == 1)
        #expect(run.errors.contains("keeps its names in a scratch file, which failed"))
        #expect(site.requested == [])
    }

    /// Its last row is the twin of one in the middle.
    func writeLongList() throws {
        let url = site.url(1)
        let rows = (Array(1..<400_000) + [200_000]).map { "\(url),row \($0)" }
        try workspace.write("long.csv", lines: ["url,title"] + rows)
    }

    @Test func shardsFillOneFolderAsOneSaveWould() throws {
        try workspace.shell("parallel -j3 \(Workspace.binary) save list.csv --shard {}/3 --to out ::: $(seq 3)")
        for (number, name) in zip(1..., ["twin", "twin-2", "twin-3", "twin-4", "row 5"]) {
            #expect(TestSite.number(ofPicture: try Files.read(workspace.path("out/\(name).png"))) == number)
        }
        let whole = try workspace.inview(["save", list, "--to", out])
        #expect(whole.errors.contains("0 saved, 10 already there"))
        #expect(site.requested.sorted() == Array(1...10))
    }
}
