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
        var printer = printer.printing(byDefault: ["url"])
        var faults: [Failure] = []
        let ending = Result {
            try Browser(settings: settings).run { rows in
                try printer.printMarked(rows)
                // In a file of the user's own they are safe, and the demo keeps nothing.
                let losesLabels = !rows.marks.labelled.isEmpty && !printer.printsMark && marksPath == nil
                guard losesLabels, !settings.isDemo else { return .all }
                Console.tell("the labels were not printed, so they are kept for next time; see --print url,mark")
                return .withoutLabels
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
        settings.model.filter = filter ?? defaults.model.filter
        settings.pipeline = try pipelineSettings()
        settings.pipeline.containers = settings.reader.shelf
        settings.pipeline.settle = settle ?? defaults.pipeline.settle
        settings.pipeline.filterDelay = filterDelay ?? defaults.pipeline.filterDelay
        if let tracePath { settings.trace = try TraceFile(path: tracePath) }
        settings.graphics = graphics
        settings.model.startsAsGrid = startsAsGrid
        settings.model.screensAhead = screensAhead
        settings.model.view = view
        settings.model.besideField = besideField
        settings.model.printedFields = printer.names ?? []
        settings.model.userKeys = userKeys
        settings.marksPath = marksPath
        settings.checkPrintable = printer.check
        return settings
    }
}
