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
        var settings = defaults
        settings.reader = try listReader()
        settings.filter = filter ?? defaults.filter
        settings.pipeline = try pipelineSettings()
        settings.pipeline.settle = settle ?? defaults.pipeline.settle
        settings.pipeline.filterDelay = filterDelay ?? defaults.pipeline.filterDelay
        settings.trace = try tracePath.map(TraceFile.init)
        (settings.graphics, settings.startsAsGrid, settings.shuffleSeed) = (graphics, startsAsGrid, shuffleSeed)
        (settings.marksPath, settings.checkPrintable) = (marksPath, printer.check)
        var printer = printer
        let ending = Result { try Browser(settings: settings).run { try printer.print($0, of: $1, byDefault: [.url]) } }
        try settings.trace?.close()
        let faults = try ending.get()
        for fault in faults { Console.tell(fault.description) }
        if !faults.isEmpty { throw Console.AlreadyTold() }
    }
}
