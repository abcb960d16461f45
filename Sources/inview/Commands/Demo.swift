import Browser
import Demo
import Support

extension Invocation {
    func demo() throws {
        guard operands.count <= 1 else { throw UsageError("the demo takes one folder at most: \(command.usage)") }
        let server = try LoopbackServer(link: link, keepsLog: false, handler: demoSite().reply)
        let megabits = link.bitsPerSecond / 1_000_000
        var settings = BrowserSettings()
        settings.sources = [.web(server.url(DemoSite.listPath))]
        settings.title = "demo, \(Format.decimal(megabits, places: megabits < 0.1 ? 3 : 1)) Mbit/s"
        settings.model.filter = .sepia
        settings.isDemo = true
        settings.pipeline.settle = 0
        settings.pipeline.filterDelay = DemoSite.filterDelay
        var direct = self
        direct.pipeline.network.usesProxy = false
        direct.usesCache = false
        // A folder's names, such as heron.jpg, look more like addresses than the addresses do.
        direct.listOptions.urlField = "value"
        try withExtendedLifetime(server) { try direct.browse(withDefaults: settings) }
    }

    private func demoSite() throws -> DemoSite {
        guard let folder = operands.first else { return DemoSite() }
        do {
            return try DemoSite(folder: folder)
        } catch {
            throw Failure(error).about(folder)
        }
    }
}
