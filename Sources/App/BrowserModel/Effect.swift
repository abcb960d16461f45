import Catalog
import Requests
import ScreenBasics

/// All that the model can ask of the world. Effects are performed in order, and an event that one causes at once is
/// handled before the next.
package enum Effect: Sendable {
    /// These pictures are in view, the most urgent first. Work on any other is cancelled, unless it is `ahead`.
    case show([PictureRequest], ahead: AheadRequests)
    /// These rows are in view and not here yet. Fetching any other is cancelled.
    case fetchRows([RowIndex])
    /// The same for fields.
    case fetchFields([FieldRequest])
    case retry([WorkKey])
    case reloadList
    /// The rows are to take their pictures and names from these fields.
    case repick(FieldPick)

    /// It cancels any earlier search.
    case search(OrderQuestion)
    case cancelSearch
    case takeTally
    /// Sends back an input that was held during a search.
    case replay(Input)

    case keepMarks(MarksUpdate)
    case restoreOfferedMarks
    case discardOfferedMarks

    case startSave(folder: String, rows: [RowIndex])
    case cancelSave
    case closeSave
    case copy(String)
    case open(Row, at: RowIndex)
    case run(UserKey, rows: [RowIndex])

    case switchToNextPolicy
    case freezeInspector
}
