import ScreenBasics
import Support
import Terminal

/// The one table of keys. It gives both their effects and the help screen.
struct KeyBinding {
    let keys: [Key]
    let summary: String
    let perform: (Browser) -> Void

    static var all: [KeyBinding] { moving + viewing + picking + learning }

    private static var moving: [KeyBinding] {
        [
            KeyBinding(["j", .down], "down") { $0.move(lines: 1) },
            KeyBinding(["k", .up], "up") { $0.move(lines: -1) },
            KeyBinding(["l", .right], "next") { $0.move(by: 1) },
            KeyBinding(["h", .left], "previous") { $0.move(by: -1) },
            KeyBinding([.pageDown, .control("f")], "a screen down") { $0.scroll(screens: 1) },
            KeyBinding([.pageUp, .control("b")], "a screen up") { $0.scroll(screens: -1) },
            KeyBinding([.control("d")], "half a screen down") { $0.scroll(screens: 0.5) },
            KeyBinding([.control("u")], "half a screen up") { $0.scroll(screens: -0.5) },
            KeyBinding(["g", .home], "first row") { $0.viewport.select(0) },
            KeyBinding(["G", .end], "last row") { $0.viewport.select(.max) },
            KeyBinding([":"], "go to a row number") { $0.mode = .typing(Prompt(purpose: .rowNumber)) },
            KeyBinding(["/"], "search") { $0.mode = .typing(Prompt(purpose: .search, text: $0.order.searchText)) },
            KeyBinding([.tab], "all, marked, loaded, failed") { $0.showNextScope() },
        ]
    }

    private static var viewing: [KeyBinding] {
        [
            KeyBinding([.enter], "full screen") {
                $0.arrangement.isFullScreen = !$0.arrangement.isFullScreen && $0.viewport.count > 0
            },
            KeyBinding([.escape], "back; clear the search") { $0.stepBack() },
            KeyBinding(["v"], "list or grid") {
                ($0.arrangement.isGrid, $0.arrangement.isFullScreen) = (!$0.arrangement.isGrid, false)
            },
            KeyBinding(["+", "="], "larger pictures") { $0.resizePictures(by: 1) },
            KeyBinding(["-"], "smaller pictures") { $0.resizePictures(by: -1) },
            KeyBinding(["f"], "next filter") { $0.filter = $0.filter.next },
            KeyBinding(["r"], "retry failed rows in view") {
                $0.pipeline.retry(($0.items + [$0.preview?.item].compactMap(\.self)).map(\.want))
            },
        ]
    }

    private static var picking: [KeyBinding] {
        [
            KeyBinding([" "], "mark, and move on") { $0.toggleMark() },
            KeyBinding(["a"], "mark all that match") { $0.marking.change($0.matchingRows) { _ in true } },
            KeyBinding(["*"], "invert those that match") { $0.marking.change($0.matchingRows) { !$0 } },
            KeyBinding(["c"], "clear the marks") { $0.marking.change($0.marking.rows) { _ in false } },
            KeyBinding(["u"], "undo marking") { $0.marking.undo() },
            KeyBinding(["s"], "save marked or selected") { $0.askWhereToSave() },
            KeyBinding(["x"], "cancel the save") { $0.saving?.cancel() },
            KeyBinding(["y"], "copy the address") { $0.copyAddress() },
            KeyBinding(["o"], "open it outside") { $0.openOutside() },
            KeyBinding(["q"], "quit, and print the marks") {
                $0.saving?.isOver == false ? ($0.mode = .asking(.quitWhileSaving)) : ($0.isDone = true)
            },
        ]
    }

    private static var learning: [KeyBinding] {
        [
            KeyBinding(["i"], "inspector") { browser in
                browser.arrangement.showsInspector.toggle()
                (browser.frozenInspector, browser.arrangement.isFullScreen) = (nil, false)
            },
            KeyBinding(["p"], "there: next policy") { browser in
                // Switching hangs up on everything, a save included.
                guard browser.arrangement.showsInspector || browser.settings.isDemo, browser.saving?.isOver != false
                else { return }
                browser.pipeline.switchPolicy(
                    to: browser.pipeline.scheduler.policy.next, afresh: browser.settings.isDemo)
                browser.frozenInspector = nil
            },
            KeyBinding(["z"], "there: freeze") {
                $0.frozenInspector = $0.frozenInspector == nil && $0.arrangement.showsInspector ? $0.inspector : nil
            },
            KeyBinding(["?"], "this help") { $0.mode = .help },
        ]
    }

    init(_ keys: [Key], _ summary: String, perform: @escaping (Browser) -> Void) {
        self.keys = keys
        self.summary = summary
        self.perform = perform
    }
}

extension Browser {
    package static var keyTable: [(keys: String, summary: String)] {
        KeyBinding.all.map { ($0.keys.map(\.name).joined(separator: " "), $0.summary) }
    }
}
