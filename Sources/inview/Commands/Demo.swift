import Browser
import Demo
import Platform
import Support

extension Invocation {
    func demo() throws {
        guard operands.count <= 1 else { throw UsageError("the demo takes one folder at most: \(command.usage)") }
        let site: DemoSite
        do { site = try operands.first.map(DemoSite.init(folder:)) ?? DemoSite() } catch {
            throw Failure(error).about(operands[0])
        }
        let server = try LoopbackServer(link: link, keepsLog: false, handler: site.reply)
        var settings = BrowserSettings()
        settings.sources = [.web(server.url(DemoSite.listPath))]
        settings.title =
            "demo, \(Format.decimal(link.bitsPerSecond / 1e6, places: link.bitsPerSecond < 1e5 ? 3 : 1)) Mbit/s"
        settings.filter = .sepia
        settings.isDemo = true
        settings.pipeline.settle = 0
        settings.pipeline.filterDelay = DemoSite.filterDelay
        var direct = self
        direct.pipeline.network.usesProxy = false
        direct.usesCache = false
        try withExtendedLifetime(server) { try direct.browse(withDefaults: settings) }
    }
}
