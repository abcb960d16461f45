import BrowserModel
import Bytes
import Demo
import Formats
import Graphics
import Imaging
import Lessons
import Pipeline
import Saving
import Support

/// What the command line asks for. A nil setting is one whose default depends on the command.
struct Invocation {
    var command: Command = .browse
    var operands: [String] = []
    var hasPipedInput: Bool = false
    var wantsHelp: Bool = false
    var wantsVersion: Bool = false
    var manual: Manual?
    var pipeline: PipelineSettings = PipelineSettings()
    var listOptions: ListOptions = ListOptions()
    var maxDownloads: Int?
    var filter: Filter?
    var settle: Seconds?
    var filterDelay: Seconds?
    var link: Link = DemoSite.link
    var tracePath: String?

    var graphics: Graphics?
    var startsAsGrid: Bool = false
    var view: ViewOptions = ViewOptions()
    var conditions: [String] = []
    var besideField: String?
    var userKeys: [UserKey] = []
    var screensAhead: Int = 0
    var marksPath: String?
    var marked: Selection.Marked = .either
    var shard: Shard = .whole
    var checksWholeFiles: Bool = false
    var printer: RowPrinter = RowPrinter()
    var usesCache: Bool = true
    var cacheSize: Int = CacheSettings.usualSize
    var saveFolder: String?
    var saving: Saver.Options = Saver.Options()

    var listsLessons: Bool = false
    var exercisesPath: String?
    var isPlain: Bool = false
    var lessonVersion: Version?
    var lessonSettings: [Setting: Int] = [:]

    func run() throws {
        if wantsHelp {
            try Console.print(Help.text(for: command))
        } else if wantsVersion {
            try Console.print("inview \(programVersion)")
        } else if let manual {
            try Console.print(manual.text)
        } else {
            try runCommand()
        }
    }

    private func runCommand() throws {
        switch command {
        case .browse: try browse()
        case .demo: try demo()
        case .learn: try learn()
        case .list: try list()
        case .save: try save()
        case .check: try check()
        case .cache: try cache()
        }
    }
}
