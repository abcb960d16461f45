import ScreenBasics
import Support

/// The one table of keys. It gives what they do, the help screen and the man page.
package struct KeyBinding: Sendable {
    package static let all: [KeyBinding] = moving + viewing + picking + learning

    private static let moving: [KeyBinding] = [
        KeyBinding(["j", .down], "down") { $0.navigation.move(lines: 1) },
        KeyBinding(["k", .up], "up") { $0.navigation.move(lines: -1) },
        KeyBinding(["l", .right], "next") { $0.navigation.move(by: 1) },
        KeyBinding(["h", .left], "previous") { $0.navigation.move(by: -1) },
        KeyBinding([.pageDown, .control("f")], "a screen down") { $0.navigation.scroll(screens: 1) },
        KeyBinding([.pageUp, .control("b")], "a screen up") { $0.navigation.scroll(screens: -1) },
        KeyBinding([.control("d")], "half a screen down") { $0.navigation.scroll(screens: 0.5) },
        KeyBinding([.control("u")], "half a screen up") { $0.navigation.scroll(screens: -0.5) },
        KeyBinding(["g", .home], "first row") { $0.navigation.jump(to: 0) },
        KeyBinding(["G", .end], "last row") { $0.jumpToLast() },
        KeyBinding([":"], "go to a row number") { $0.dialogue.mode = .typing(Prompt(purpose: .rowNumber)) },
        KeyBinding(["/"], "search") { $0.beginSearching() },
        KeyBinding([.tab], "all, marked, loaded, failed") { $0.showNextScope() },
    ]

    private static let viewing: [KeyBinding] = [
        KeyBinding([.enter], "full screen") { $0.navigation.toggleFullScreen() },
        KeyBinding([.escape], "back; clear the search") { $0.stepBack() },
        KeyBinding(["v"], "list or grid") { $0.navigation.toggleGrid() },
        KeyBinding(["+", "="], "larger pictures") { $0.navigation.resizePictures(by: 1) },
        KeyBinding(["-"], "smaller pictures") { $0.navigation.resizePictures(by: -1) },
        KeyBinding(["f"], "next filter") { $0.filter = $0.filter.next },
        KeyBinding(["A"], "load ahead, or stop") { $0.toggleLookingAhead() },
        KeyBinding(["r"], "retry failed rows in view") { $0.retryWhatIsInView() },
    ]

    private static let picking: [KeyBinding] = [
        KeyBinding([" "], "mark, and move on") { $0.toggleMark() },
        KeyBinding(["a"], "mark all that match") { $0.markAllShown() },
        KeyBinding(["*"], "invert those that match") { $0.invertAllShown() },
        KeyBinding(["c"], "clear the marks") { $0.marks.marking.clear() },
        KeyBinding(["u"], "undo marking") { $0.marks.marking.undo() },
        KeyBinding(["s"], "save marked or selected") { $0.askWhereToSave() },
        KeyBinding(["x"], "cancel the save") { $0.cancelSaving() },
        KeyBinding(["y"], "copy the address") { $0.copyAddress() },
        KeyBinding(["o"], "open it outside") { $0.openOutside() },
        KeyBinding(["q"], "quit, and print the marks") { $0.quit() },
    ]

    private static let learning: [KeyBinding] = [
        KeyBinding(["i"], "inspector") { $0.toggleInspector() },
        KeyBinding(["p"], "there: next policy") { $0.switchPolicy() },
        KeyBinding(["z"], "there: freeze") { $0.toggleFreezing() },
        KeyBinding(["?"], "this help") { $0.dialogue.mode = .help },
    ]

    let keys: [Key]
    package let summary: String
    let perform: @Sendable (inout BrowserModel) -> Void

    private init(_ keys: [Key], _ summary: String, perform: @escaping @Sendable (inout BrowserModel) -> Void) {
        self.keys = keys
        self.summary = summary
        self.perform = perform
    }

    package var keyNames: String { keys.map(\.name).joined(separator: " ") }
}
