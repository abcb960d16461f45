import Support
import Terminal

/// The one table of keys. It gives both their effects and the help screen.
struct KeyBinding {
    let keys: [Key]
    let summary: String
    let perform: (Browser) -> Void

    static var all: [KeyBinding] {
        [
            KeyBinding(["j", .down], "next row") { $0.viewport.select($0.viewport.selected + $0.viewport.columns) },
            KeyBinding(["k", .up], "previous row") { $0.viewport.select($0.viewport.selected - $0.viewport.columns) },
            KeyBinding([.pageDown], "one screen down") { $0.viewport.scroll(lines: $0.viewport.lines) },
            KeyBinding([.pageUp], "one screen up") { $0.viewport.scroll(lines: -$0.viewport.lines) },
            KeyBinding(["g", .home], "first row") { $0.viewport.select(0) },
            KeyBinding(["G", .end], "last row") { $0.viewport.select(.max) },
            KeyBinding(["+", "="], "larger pictures") { $0.rowHeight = min(16, $0.rowHeight + 1) },
            KeyBinding(["-"], "smaller pictures") { $0.rowHeight = max(1, $0.rowHeight - 1) },
            KeyBinding(["f"], "next filter") { $0.filter = $0.filter.next },
            KeyBinding(["r"], "retry failed rows in view") { $0.pipeline.retry($0.items.map(\.want)) },
            KeyBinding(["i"], "inspector") { ($0.showsInspector, $0.frozenInspector) = (!$0.showsInspector, nil) },
            KeyBinding(["p"], "next policy, in the inspector or demo") { browser in
                guard browser.showsInspector || browser.settings.isDemo else { return }
                browser.pipeline.switchPolicy(
                    to: browser.pipeline.scheduler.policy.next, afresh: browser.settings.isDemo)
                browser.frozenInspector = nil
            },
            KeyBinding(["z"], "freeze the inspector") {
                $0.frozenInspector = $0.frozenInspector == nil && $0.showsInspector ? $0.inspector : nil
            },
            KeyBinding(["?"], "this help") { $0.mode = .help },
            KeyBinding(["q"], "quit") { $0.isDone = true },
        ]
    }

    init(_ keys: [Key], _ summary: String, perform: @escaping (Browser) -> Void) {
        self.keys = keys
        self.summary = summary
        self.perform = perform
    }
}
