import Browser
import Operations
import PhotoLists
import Platform

extension Invocation {
    var sources: [Source] { operands.isEmpty ? [.standardInput] : operands.map(Source.init) }

    func browse() throws {
        if operands.contains("-"), !Self.hasPipedInput {
            throw UsageError("- reads a list from a pipe, but nothing is piped in")
        }
        var settings = BrowserSettings()
        settings.sources = sources
        settings.title = sources[0].isRemote ? sources[0].label : Files.name(of: sources[0].label)
        if sources.count > 1 { settings.title += " and \(sources.count - 1) more" }
        try browse(withDefaults: settings)
    }

    func browse(withDefaults defaults: BrowserSettings) throws {
        var settings = defaults
        settings.reader = reader
        settings.reader.network = pipeline.network
        settings.filter = filter ?? defaults.filter
        settings.pipeline = pipeline
        settings.pipeline.settle = settle ?? defaults.pipeline.settle
        settings.pipeline.filterDelay = filterDelay ?? defaults.pipeline.filterDelay
        settings.trace = try tracePath.map(TraceFile.init)
        let ending = Result { try Browser(settings: settings).run() }
        try settings.trace?.close()
        try ending.get()
    }
}
