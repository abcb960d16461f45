import BrowserModel
import Catalog
import Events
import Formats
import Graphics
import Pipeline

package struct BrowserSettings {
    package var title: String = ""
    package var sources: [Source] = []
    package var reader: ListReader = ListReader()
    package var pipeline: PipelineSettings = PipelineSettings()
    /// Its policy, and what it says of the list and the marks file, follow from the other settings.
    package var model: BrowserModel.Options = BrowserModel.Options()
    package var trace: TraceFile?
    /// Nil asks the terminal.
    package var graphics: Graphics?
    package var marksPath: String?
    /// Throws if the marks of this list could not be printed, so that nobody marks in vain.
    package var checkPrintable: (any RowSource) throws -> Void = { _ in }
    /// In the demo, the policy can be switched at any time, and the rows then start afresh.
    package var isDemo: Bool = false

    package init() {}

    var modelOptions: BrowserModel.Options {
        var options = model
        options.policy = pipeline.policy
        options.canReloadList = sources.allSatisfy(\.isRemote)
        options.listIsSureToEnd = !sources.contains(where: \.maybeSlow)
        options.isDemo = isDemo
        options.hasMarksFile = marksPath != nil && !isDemo
        options.possiblePictures = { $0.possiblePictures }
        return options
    }
}
