import BrowserModel
import Catalog
import Events
import Formats
import Graphics
import Imaging
import Pipeline

package struct BrowserSettings {
    package var title: String = ""
    package var sources: [Source] = []
    package var reader: ListReader = ListReader()
    package var pipeline: PipelineSettings = PipelineSettings()
    package var filter: Filter = .none
    package var trace: TraceFile?
    /// Nil asks the terminal.
    package var graphics: Graphics?
    package var startsAsGrid: Bool = false
    package var shuffleSeed: Int?
    /// 0 is off.
    package var screensAhead: Int = 0
    package var marksPath: String?
    /// Throws if the marks of this list could not be printed, so that nobody marks in vain.
    package var checkPrintable: (any RowSource) throws -> Void = { _ in }
    /// In the demo, the policy can be switched at any time, and the rows then start afresh.
    package var isDemo: Bool = false

    package init() {}

    var modelOptions: BrowserModel.Options {
        var options = BrowserModel.Options()
        options.filter = filter
        options.startsAsGrid = startsAsGrid
        options.shuffleSeed = shuffleSeed
        options.screensAhead = screensAhead
        options.policy = pipeline.policy
        options.canReloadList = sources.allSatisfy(\.isRemote)
        options.isDemo = isDemo
        return options
    }
}
