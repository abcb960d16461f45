import ScreenBasics
import Support
import Terminal

extension Browser {
    /// Wheels report a notch at a time, and people expect about this many lines of text for each.
    private static let wheelLines: Int = 3

    package func handle(_ input: Input) {
        guard mode != .browsing || (!order.isSearching && heldInput.isEmpty) else { return heldInput.append(input) }
        (message, hasHadInput) = (nil, true)
        switch (mode, input) {
        case (.browsing, .key(let key)): press(key)
        case (.browsing, .click(let x, let y)): click(x: x, y: y)
        case (.browsing, .wheel(let notches)):
            arrangement.isFullScreen
                ? move(by: notches) : viewport.scroll(lines: notches * max(1, Self.wheelLines / layout.item.rows))
        case (.typing(let prompt), _): type(input, into: prompt)
        case (.asking(let question), .key(let key)): answer(question, with: key)
        case (.help, .key), (.help, .click): mode = .browsing
        default: break
        }
        updateOrder()
    }

    func replayHeldInput() {
        guard !order.isSearching else { return }
        let held = heldInput
        heldInput = []
        for input in held where !isDone { handle(input) }
    }

    func move(by places: Int) {
        viewport.select(viewport.selected + places)
    }

    func move(lines: Int) {
        move(by: lines * (arrangement.isFullScreen ? 1 : viewport.columns))
    }

    func scroll(screens: Double) {
        let lines = max(1, Int(Double(viewport.lines) * abs(screens))) * (screens < 0 ? -1 : 1)
        arrangement.isFullScreen ? move(by: lines.signum()) : viewport.scroll(lines: lines)
    }

    /// Goes on to the next size that looks different, if there is one.
    func resizePictures(by step: Int) {
        let before = (arrangement: arrangement, thumbnail: layout.thumbnail)
        while layout.thumbnail == before.thumbnail {
            let height = arrangement.pictureHeight
            arrangement.pictureHeight += step
            if arrangement.pictureHeight == height { return arrangement = before.arrangement }
        }
    }

    /// Undoes the innermost thing that is open.
    func stepBack() {
        if arrangement.isFullScreen {
            arrangement.isFullScreen = false
        } else if saving?.isOver == true {
            saving = nil
        } else if !order.query.isEmpty {
            order.search(for: "")
        } else {
            order.narrow(to: .all, rows: nil)
        }
    }

    private func press(_ key: Key) {
        guard list.fatalFailure != nil else {
            return KeyBinding.all.first { $0.keys.contains(key) }?.perform(self) ?? ()
        }
        if key == "r" { list = ListState(loader: list.loader) }
        isDone = key == "q"
    }

    private func click(x: Int, y: Int) {
        let layout = layout
        if arrangement.isFullScreen {
            arrangement.isFullScreen = false
        } else if layout.scrollBar.contains(x: x, y: y) {
            viewport.select((viewport.count - 1) * (y - layout.scrollBar.y) / max(1, layout.scrollBar.height - 1))
        } else if let offset = (0..<viewport.visible.count).first(where: {
            layout.frame(ofItem: $0).contains(x: x, y: y)
        }) {
            viewport.select(viewport.visible.lowerBound + offset)
        } else if layout.previewPicture.contains(x: x, y: y) {
            arrangement.isFullScreen = viewport.count > 0
        }
    }
}
