import ScreenBasics
import Support

/// The one table of keys. It gives what they do, the help screen and the man page.
package struct KeyBinding: Sendable {
    package struct Group: Sendable {
        package let title: String
        package let bindings: [KeyBinding]
    }

    /// As the help sets them out, in three columns.
    package static let columns: [[Group]] = [
        [Group(title: "Move", bindings: moving), Group(title: "Learn", bindings: learning)],
        [Group(title: "Find", bindings: finding), Group(title: "Look", bindings: viewing)],
        [Group(title: "Mark", bindings: marking), Group(title: "Take", bindings: taking)],
    ]

    package static let all: [KeyBinding] = columns.joined().flatMap(\.bindings)

    private static let moving: [KeyBinding] = [
        KeyBinding(["j", .down], "down") { $0.move(down: 1) },
        KeyBinding(["k", .up], "up") { $0.move(down: -1) },
        KeyBinding(["l", .right], "next") { $0.move(across: 1) },
        KeyBinding(["h", .left], "previous") { $0.move(across: -1) },
        KeyBinding([.pageDown, .control("f")], "a screen down") { $0.navigation.scroll(screens: 1) },
        KeyBinding([.pageUp, .control("b")], "a screen up") { $0.navigation.scroll(screens: -1) },
        KeyBinding([.control("d")], "half down") { $0.navigation.scroll(screens: 0.5) },
        KeyBinding([.control("u")], "half up") { $0.navigation.scroll(screens: -0.5) },
        KeyBinding(["g", .home], "first row") { $0.navigation.jump(to: 0) },
        KeyBinding(["G", .end], "last row") { $0.jumpToLast() },
        KeyBinding([":"], "a row number") { $0.dialogue.mode = .typing(Prompt(purpose: .rowNumber)) },
    ]

    private static let finding: [KeyBinding] = [
        KeyBinding(["/"], "search") { $0.beginSearching() },
        KeyBinding(["w"], "where, in SQL") { $0.beginAsking(.condition) },
        KeyBinding(["S"], "sort by a field") { $0.beginAsking(.sort) },
        KeyBinding([.tab], "marked, loaded, …") { $0.showNextScope() },
        KeyBinding([.escape], "back; clear") { $0.stepBack() },
    ]

    private static let viewing: [KeyBinding] = [
        KeyBinding([.enter], "full screen") { $0.navigation.toggleFullScreen() },
        KeyBinding(["v"], "list or grid") { $0.navigation.toggleGrid() },
        KeyBinding(["+", "="], "larger; zoom in") { $0.resize(by: 1) },
        KeyBinding(["-"], "smaller; zoom out") { $0.resize(by: -1) },
        KeyBinding(["R"], "the whole record") { $0.open(.record) },
        KeyBinding(["F"], "choose fields") { $0.open(.fields(cursor: 0)) },
        KeyBinding(["f"], "next colour filter") { $0.filter = $0.filter.next },
        KeyBinding(["A"], "load ahead, or stop") { $0.toggleLookingAhead() },
        KeyBinding(["r"], "retry failed rows") { $0.retryWhatIsInView() },
        KeyBinding([.redraw], "redraw all") { _ in },
    ]

    private static let marking: [KeyBinding] = [
        KeyBinding([" "], "mark, and move on") { $0.toggleMark() },
        KeyBinding(digits: 1...ViewOptions.mostLabels, "label, and move on") { $0.giveLabel(number: $1) },
        KeyBinding(["0"], "unmark, and move on") { $0.unmark() },
        KeyBinding(["V"], "begin a range") { $0.toggleRange() },
        KeyBinding(["a"], "mark all that match") { $0.markAllShown() },
        KeyBinding(["*"], "invert all of those") { $0.invertAllShown() },
        KeyBinding(["c"], "clear the marks") { $0.marks.marking.clear() },
        KeyBinding(["u"], "undo marking") { $0.marks.marking.undo() },
    ]

    private static let taking: [KeyBinding] = [
        KeyBinding(["s"], "save into a folder") { $0.askWhereToSave() },
        KeyBinding(["x"], "cancel the save") { $0.cancelSaving() },
        KeyBinding(["y"], "copy the address") { $0.copyAddress() },
        KeyBinding(["o"], "open it outside") { $0.openOutside() },
        KeyBinding(["q"], "quit; print marks") { $0.quit() },
    ]

    private static let learning: [KeyBinding] = [
        KeyBinding(["i"], "inspector") { $0.toggleInspector() },
        KeyBinding(["p"], "there: policy") { $0.switchPolicy() },
        KeyBinding(["z"], "there: freeze") { $0.toggleFreezing() },
        KeyBinding(["?"], "this help") { $0.open(.help) },
    ]

    let keys: [Key]
    package let keyNames: String
    package let summary: String
    let perform: @Sendable (inout BrowserModel, Key) -> Void

    private init(_ keys: [Key], _ summary: String, perform: @escaping @Sendable (inout BrowserModel) -> Void) {
        self.keys = keys
        keyNames = keys.map(\.name).joined(separator: " ")
        self.summary = summary
        self.perform = { model, _ in perform(&model) }
    }

    private init(
        digits: ClosedRange<Int>, _ summary: String, perform: @escaping @Sendable (inout BrowserModel, Int) -> Void
    ) {
        keys = digits.flatMap { String($0).unicodeScalars }.map(Key.character)
        keyNames = "\(digits.lowerBound)–\(digits.upperBound)"
        self.summary = summary
        self.perform = { model, key in
            if let digit = key.digit { perform(&model, digit) }
        }
    }
}
