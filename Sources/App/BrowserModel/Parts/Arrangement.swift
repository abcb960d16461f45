import Support

/// How the user has set the screen up.
package struct Arrangement: Sendable {
    package enum InspectorState: Sendable { case hidden, live, frozen }

    private static let listHeights: ClosedRange<Int> = 1...16
    private static let gridHeights: ClosedRange<Int> = 2...24

    var isGrid: Bool = false
    package internal(set) var isFullScreen: Bool = false
    package internal(set) var inspector: InspectorState = .hidden
    /// From the demo's first change of policy on, so that the comparison stays in view without the inspector too.
    var showsScoreboard: Bool = false
    /// Whether each row has a second picture.
    package internal(set) var hasBeside: Bool = false
    var shownFieldCount: Int = 0
    var hasLabels: Bool = false
    private var listHeight: Int = 3
    private var gridHeight: Int = 6

    package var showsInspector: Bool { inspector != .hidden }

    /// In lines. The list and the grid each remember their own.
    var pictureHeight: Int {
        get { isGrid ? gridHeight : listHeight }
        set {
            if isGrid {
                gridHeight = newValue.clamped(to: Self.gridHeights)
            } else {
                listHeight = newValue.clamped(to: Self.listHeights)
            }
        }
    }
}
