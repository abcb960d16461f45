import Browser
import Events
import Platform
import Support

extension Invocation {
    func browse() throws {
        let sources = try sources()
        var settings = BrowserSettings()
        settings.sources = sources
        settings.title = sources[0].isRemote ? sources[0].label : Files.name(of: sources[0].label)
        if sources.count > 1 { settings.title += " and \(sources.count - 1) more" }
        try checkExistence(of: sources)
        try browse(withDefaults: settings)
    }

    func browse(withDefaults defaults: BrowserSettings) throws {
        let settings = try browserSettings(over: defaults)
        var printer = printer
        var faults: [Failure] = []
        let ending = Result {
            try Browser(settings: settings).run { marks, rows in
                try printer.print(marks, of: rows, byDefault: [.url])
            } report: { fault in
                faults.append(fault)
            }
        }
        for fault in faults { Console.tell(fault.description) }
        // A trace is whole however the run ended.
        try settings.trace?.close()
        try ending.get()
        if !faults.isEmpty { throw Console.AlreadyTold() }
    }

    private func browserSettings(over defaults: BrowserSettings) throws -> BrowserSettings {
        var settings = defaults
        settings.reader = try listReader(for: .browsing)
        settings.filter = filter ?? defaults.filter
        settings.pipeline = try pipelineSettings()
        settings.pipeline.containers = settings.reader.shelf
        settings.pipeline.settle = settle ?? defaults.pipeline.settle
        settings.pipeline.filterDelay = filterDelay ?? defaults.pipeline.filterDelay
        if let tracePath { settings.trace = try TraceFile(path: tracePath) }
        settings.graphics = graphics
        settings.startsAsGrid = startsAsGrid
        settings.shuffleSeed = shuffleSeed
        settings.screensAhead = screensAhead
        settings.marksPath = marksPath
        settings.checkPrintable = printer.check
        return settings
    }
}
