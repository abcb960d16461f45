import BrowserModel
import Formats
import Graphics
import Imaging
import Lessons
import Requests
import Saving
import Support

/// The one table of flags. It gives the parser, the help, the man page and the completions.
struct OptionGroup {
    let title: String
    let commands: [Command]
    let options: [Option]

    static var all: [OptionGroup] {
        [
            lists, questions, network, cache, work, filtering, browsing, marks, printing, choosing, saving, checking,
            demo, lessons, general,
        ]
    }

    static func options(for command: Command) -> [Option] {
        all.filter { $0.commands.contains(command) }.flatMap(\.options)
    }

    /// "auto" is no kind of `Graphics`, so it leaves the choice to the terminal.
    private static let graphicsNames: [String] = ["auto"] + Graphics.allCases.map(\.rawValue)

    private static var lists: OptionGroup {
        OptionGroup(
            title: "Reading lists", commands: [.browse, .list, .save, .check],
            options: [
                .choice("--list-format", among: ListFormats.names, "the format, instead of judging by the content") {
                    $0.listOptions.format = ListFormats.names[$1]
                },
                .text("--url-field", "FIELD", "the name or column number of the picture's address") {
                    $0.listOptions.urlField = $1
                },
                .text("--name-field", "FIELD", "the name or column number of the picture's name") {
                    $0.listOptions.nameField = $1
                },
                .text("--base", "URL|DIR", "where relative entries start, instead of at the list") {
                    $0.listOptions.base = $1
                },
                .flag("--recursive", short: "-r", "go into the folders inside a folder") {
                    $0.listOptions.isRecursive = true
                },
            ])
    }

    private static var questions: OptionGroup {
        OptionGroup(
            title: "Asking about fields", commands: [.browse, .demo, .list, .save, .check],
            options: [
                // Both may be empty, which overrules what --marks remembers.
                Option(
                    name: "--where", value: .text("SQL"),
                    summary: "only rows for which this holds, as in 'score < 0.25'"
                ) {
                    $0.addCondition($1.trimmed)
                },
                Option(name: "--sort", value: .text("FIELD[:desc]"), summary: "the order of the rows") {
                    $0.view.sort = $1
                },
            ])
    }

    private static var checking: OptionGroup {
        OptionGroup(
            title: "Checking", commands: [.check],
            options: [
                .flag("--whole", "download and decode each file, and add sha256 and duplicate_of") {
                    $0.checksWholeFiles = true
                }
            ])
    }

    private static var network: OptionGroup {
        OptionGroup(
            title: "Servers", commands: [.browse, .demo, .list, .save, .check],
            options: [
                .quantity(
                    "--timeout", "SECONDS", units: ["": 1, "s": 1, "ms": 0.001], in: 0.01...86_400,
                    expecting: "seconds from 0.01 to 86400",
                    "give up on a server that is silent this long (default: 20)"
                ) { $0.pipeline.network.timeout = $1 },
                .text("--cacert", "FILE", "trust the certificates in this file, instead of the system's") {
                    try $0.trust(certificatesAt: $1)
                },
                .text("--header", short: "-H", "'NAME: VALUE'", "send a header, to the list's own host only") {
                    try $0.addHeader($1)
                },
                .text("--header-host", "HOST", "another host that may see -H; '*' for all") {
                    $0.pipeline.network.privateHeaders.hosts += $1.split(separator: ",").map(\.trimmed)
                },
            ])
    }

    private static var saving: OptionGroup {
        OptionGroup(
            title: "Saving", commands: [.save],
            options: [
                .text("--to", "DIR", "the folder to save into") { $0.saveFolder = $1 },
                .count("--size", in: 1...65_500, "shrink to this many pixels on the longest side") {
                    $0.saving.conversion.longestSide = $1
                },
                .choice("--convert", "save in this format") { (run, encoding: Conversion.Encoding) in
                    run.saving.conversion.encoding = encoding
                },
                .flag("--skip-failed", "leave out rows that failed in an earlier run") { $0.saving.skipsFailed = true },
            ])
    }

    private static var cache: OptionGroup {
        OptionGroup(
            title: "The disk cache", commands: [.browse, .save],
            options: [
                .quantity(
                    "--cache-size", "MB",
                    units: ["": 1e6, "k": 1e3, "kb": 1e3, "m": 1e6, "mb": 1e6, "g": 1e9, "gb": 1e9], in: 0...1e15,
                    expecting: "a size such as 200, 500k or 2G",
                    "how large the cache may grow; 2G is 2,000 MB (default: 500)"
                ) { $0.cacheSize = Int($1) },
                .flag("--no-cache", "neither read nor write the cache") { $0.usesCache = false },
            ])
    }

    private static var marks: OptionGroup {
        OptionGroup(
            title: "Marks", commands: [.browse, .list, .save, .check],
            options: [
                .text("--marks", "FILE", "keep the marks, the labels, the question and the position in this file") {
                    $0.marksPath = $1
                }
            ])
    }

    private static var choosing: OptionGroup {
        OptionGroup(
            title: "Taking a part of the list", commands: [.list, .save, .check],
            options: [
                .flag("--marked", "only the rows that --marks has") { $0.marked = .yes },
                .flag("--unmarked", "only the others") { $0.marked = .no },
                .text("--shard", "K/N", "the K-th of N even parts, from 1") { try $0.takeShard($1) },
            ])
    }

    private static var printing: OptionGroup {
        OptionGroup(
            title: "Printing rows", commands: [.browse, .demo, .list, .check],
            options: [
                .text(
                    "--print", "FIELDS",
                    "any of name,url,index,mark and the list's fields; or record for its own lines (default: url; "
                        + "name,url for list). With check, of the rows that pass"
                ) { try $0.printColumns(named: $1) },
                .flag("--print0", "end each row with a null, for xargs -0") { $0.printer.endsWithNull = true },
            ])
    }

    private static var work: OptionGroup {
        OptionGroup(
            title: "Downloading and filtering", commands: [.browse, .demo, .save, .check],
            options: [
                .count("--max-downloads", in: 1...256, "downloads at once (default: 6; 16 for check)") {
                    $0.maxDownloads = $1
                },
                .count("--max-filters", in: 1...64, "filters at once (default: the cores, at most 8)") {
                    $0.pipeline.maxFilters = $1
                },
            ])
    }

    private static var filtering: OptionGroup {
        OptionGroup(
            title: "Colours", commands: [.browse, .demo, .save],
            options: [
                .choice("--filter", "the colour filter (default: none; sepia in the demo)") { (run, filter: Filter) in
                    run.filter = filter
                }
            ])
    }

    private static var browsing: OptionGroup {
        OptionGroup(
            title: "Browsing", commands: [.browse, .demo],
            options: [
                .flag("--grid", "start with the grid") { $0.startsAsGrid = true },
                .flag("--no-grid", "start with the list, whatever INVIEW_OPTS says") { $0.startsAsGrid = false },
                Option(
                    name: "--shuffle", value: .optional("SEED"), summary: "show the rows in random order, with a tally"
                ) { try $0.shuffle(seed: $1) },
                .flag("--no-shuffle", "do not, whatever --marks remembers") { $0.view.shuffling = .off },
                Option(name: "--show", value: .text("FIELDS"), summary: "show these fields in each row and tile") {
                    $0.view.shownFields = $1.isEmpty ? [] : try Invocation.names(in: $1)
                },
                .text("--beside", "FIELD", "show a second picture for each row") { $0.besideField = $1 },
                .text("--labels", "LIST", "marks with a value, such as keep,reject, on the keys 1 to 9") {
                    try $0.label(with: $1)
                },
                .text("--bind", "KEY:COMMAND", "run a shell command, with the rows' addresses as \"$@\"") {
                    try $0.bind($1)
                },
                Option(
                    name: "--ahead", value: .optional("SCREENS"),
                    summary: "while the view wants nothing, load the next screen, or up to \(LookAhead.screenLimit) "
                        + "(default: 0, which is off)"
                ) { try $0.lookAhead(screens: $1) },
                .choice(
                    "--graphics", among: graphicsNames,
                    "how to draw pictures (default: auto)"
                ) { $0.graphics = Graphics(rawValue: graphicsNames[$1]) },
                .milliseconds(
                    "--settle",
                    "during a fling, how long a row is in view before it starts (default: 50; 0 in the demo)"
                ) { $0.settle = $1 },
                .choice("--policy", "what happens to a row that leaves the view (default: cancel)") {
                    (run, policy: Policy) in run.pipeline.policy = policy
                },
                .text("--trace", "FILE", "write every operation to a Chrome trace, which Perfetto opens") {
                    $0.tracePath = $1
                },
                .milliseconds("--filter-delay", "slow each filter on purpose (default: 0; 300 in the demo)") {
                    $0.filterDelay = $1
                },
            ])
    }

    private static var demo: OptionGroup {
        OptionGroup(
            title: "The demo's link", commands: [.demo],
            options: [
                .quantity(
                    "--bandwidth", "MBIT", units: ["": 1e6, "m": 1e6, "mbit": 1e6, "k": 1e3, "kbit": 1e3],
                    in: 1e3...1e11,
                    expecting: "a rate from 0.001 to 100000 Mbit/s, such as 20 or 500k",
                    "Mbit/s shared by all downloads; 500k is 500 kbit/s (default: 2.5)"
                ) { $0.link.bitsPerSecond = $1 },
                .milliseconds("--latency", "the wait before each reply (default: 150)") { $0.link.latency = $1 },
            ])
    }

    private static var lessons: OptionGroup {
        let settings = Setting.allCases.map { setting -> Option in
            let set = { (run: inout Invocation, value: Int) in run.lessonSettings[setting] = value }
            if setting.choices.isEmpty { return .count("--\(setting)", in: setting.range, setting.summary, set: set) }
            return .choice("--\(setting)", among: setting.choices, setting.summary, set: set)
        }
        return OptionGroup(
            title: "Lessons", commands: [.learn],
            options: [
                .flag("--list", "name the lessons, in the order of their numbers") { $0.listsLessons = true },
                .text("--exercises", "DIR", "write the lessons there as a package to mend, and check each save") {
                    $0.exercisesPath = $1
                },
                .flag("--plain", "no screen: print a lesson's code, log and result, or check each exercise once") {
                    $0.isPlain = true
                },
                .flag("--broken", "with --plain, run only the broken version") { $0.lessonVersion = .broken },
                .flag("--mended", "go straight to the mended version; with --exercises, write the solutions") {
                    $0.lessonVersion = .mended
                },
            ] + settings)
    }

    private static var general: OptionGroup {
        OptionGroup(
            title: "General", commands: Command.allCases,
            options: [
                .flag("--help", short: "-h", "show this help") { $0.wantsHelp = true },
                .flag("--version", "show the version") { $0.wantsVersion = true },
                .choice("--generate", "print the man page or a shell's completions") { (run, manual: Manual) in
                    run.manual = manual
                },
            ])
    }
}
