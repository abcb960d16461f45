import Testing

@testable import Fixtures
@testable import inview

struct ParsingTests {
    func parse(_ line: String, defaults: String = "", piped: Bool = false) throws -> Invocation {
        try Invocation(arguments: line.split(separator: " ").map(String.init), defaults: defaults, hasPipedInput: piped)
    }

    @Test(arguments: [
        ("", false, Command.demo), ("", true, .browse), ("a.csv", false, .browse), ("list a.csv", false, .list),
        ("--print0 list a.csv", false, .list), ("-- list", false, .browse), ("--help", false, .browse),
    ])
    func theFirstWordOrTheLackOfOneChoosesTheCommand(line: String, piped: Bool, command: Command) throws {
        #expect(try parse(line, piped: piped).command == command)
    }

    @Test func flagsMayComeAnywhereAndBeJoinedToTheirValues() throws {
        let run = try parse("a --url-field=x=y - -HKey:1 --marks --grid b -- --no-cache")
        #expect(run.operands == ["a", "-", "b", "--no-cache"])
        #expect(run.listOptions.urlField == "x=y")
        #expect(run.pipeline.network.privateHeaders.lines == ["Key:1"])
        #expect(run.marksPath == "--grid")
        #expect(run.usesCache)
    }

    @Test func anOptionalValueHasToBeJoined() throws {
        #expect(try parse("a --shuffle=12").view.shuffling == .seed(12))
        #expect(try parse("a --shuffle 12").operands == ["a", "12"])
    }

    @Test(arguments: [("a", 0), ("--ahead a", 1), ("--ahead=3 a", 3), ("--ahead --ahead=0 a", 0)])
    func aheadTakesScreensAndNeverTheNextWord(line: String, screens: Int) throws {
        #expect(try parse(line).screensAhead == screens)
        #expect(try parse(line).operands == ["a"])
    }

    @Test func quantitiesTakeUnits() throws {
        let run = try parse("a --cache-size 1.5G --timeout 250ms --settle 20")
        #expect(run.cacheSize == 1_500_000_000)
        #expect(run.pipeline.network.timeout == 0.25)
        #expect(run.settle == 0.02)
    }

    @Test(arguments: [
        ("a --gird", "unknown option --gird; did you mean --grid?"),
        ("a --recur", "unknown option --recur; did you mean --recursive?"),
        ("a --zebra", "unknown option --zebra; try inview --help"),
        ("a --grid=yes", "--grid takes no value"),
        ("a --marks", "--marks needs a value: --marks FILE"),
        ("a --max-filters 0", "--max-filters takes a whole number from 1 to 64, not \"0\""),
        ("a --ahead=21", "--ahead takes a whole number of screens from 0 to the limit of 20, not \"21\""),
        ("a --policy never", "--policy takes one of cancel, flag, keep, blocking, not \"never\""),
        ("a --print record,url", "--print takes fields, or record alone, not \"record,url\""),
        ("a --print url,", "--print takes names with commas between, not \"url,\""),
        ("a -H secret", "--header takes one line of the form 'Name: value'"),
        ("a -H Key:1\nOther:2", "--header takes one line of the form 'Name: value'"),
        ("a --to out", "--to does not apply here; it is for: inview save SOURCE... --to DIR"),
    ])
    func aMistakeSaysWhatWouldBeRight(line: String, message: String) {
        #expect(failure { try parse(line) } == message)
    }

    @Test func defaultsAreSplitAsAShellWouldWithNothingExpanded() throws {
        let run = try parse("a", defaults: #" --marks my\ picks --name-field "$HOME *" -H 'Key: "1"' "#)
        #expect(run.marksPath == "my picks")
        #expect(run.listOptions.nameField == "$HOME *")
        #expect(run.pipeline.network.privateHeaders.lines == [#"Key: "1""#])
    }

    @Test func theCommandLineOverrulesDefaultsAndThoseForOtherCommandsArePassedOver() throws {
        let run = try parse("a --graphics auto", defaults: "--graphics sixel --grid --latency 5")
        #expect(run.graphics == nil)
        #expect(run.startsAsGrid)
        #expect(run.link.latency == 0.15)
    }

    @Test(arguments: ["list a", "save a --to out", "--version"]) func scriptsAreDeafToDefaults(line: String) throws {
        #expect(try parse(line, defaults: "--url-field 2").listOptions.urlField == nil)
    }

    @Test(arguments: [
        ("--marks 'picks", "INVIEW_OPTS: a quote is never closed"), ("grid", "INVIEW_OPTS: \"grid\" is not a flag"),
    ])
    func aMistakeInTheDefaultsSaysThatItIsThere(defaults: String, message: String) {
        #expect(failure { try parse("a", defaults: defaults) } == message)
    }

    @Test func aSecretHeaderNeedsAHostWhenTheListIsLocal() throws {
        #expect(failure { try parse("a.csv -H Key:1").pipelineSettings() }.contains("needs --header-host"))
        let settings = try parse("https://lists.test/a.csv -H Key:1").pipelineSettings()
        #expect(settings.network.privateHeaders.origins.map(\.host) == ["lists.test"])
    }

    @Test func theHelpHasEveryFlagAndFitsEightyColumns() {
        let help = Help.text(for: .browse)
        for option in OptionGroup.all.flatMap(\.options) { #expect(help.contains("  " + option.synopsis)) }
        for line in help.split(separator: "\n").dropLast() { #expect(line.count <= 80) }
    }
}
