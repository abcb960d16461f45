import Catalog
import Graphics
import Imaging
import Requests
import ScreenBasics
import Support

/// All that can happen to the browser.
package enum BrowserEvent: Sendable {
    case input(Input)
    case screenMeasured(CellSize, Display)
    case listChanged(ListProgress)
    /// A row that was not here yet.
    case rowFetched(RowIndex, Result<Row, Failure>)
    case fieldsFetched(FieldRequest, Result<[Field], Failure>)
    /// So many lines of the help or the record do not fit.
    case pageMeasured(hiddenCount: Int)
    /// The size of the selected row's picture, or nil while that has not come.
    case previewMeasured(PixelSize?)
    case orderFound(OrderQuestion.Answer)
    /// The answer to `Effect.takeTally`.
    case tallied(Tally)
    /// So many marks of an earlier run were never printed.
    case marksOffered(count: Int)
    case viewRestored(SavedView)
    case marksRestored(MarkSet, position: RowIndex?)
    case restorationEnded(notice: String?)
    /// Writing the marks has begun to fail, or with nil, works again.
    case marksWriting(failure: Failure?)
    case saveChanged(SaveStatus)
    case saveRefused(Failure)
    case policySwitched(Policy)
    /// Whether every picture in view is there or has failed. It comes with each frame, after `caughtUp`.
    case viewChecked(isLoaded: Bool, at: Seconds)
    /// Something that the user should hear of.
    case news(Message)
    /// Nothing else is waiting, and the screen is about to be drawn. A burst of keys starts work only here, once.
    case caughtUp
    /// The same when there is no screen, before it opens and after it has closed. Only the marks are seen to.
    case caughtUpOffScreen
}
