import Embedded
import Graphics
import ScreenBasics
import Support
import Terminal

extension OpenLesson {
    /// How many lines stay in view above the first one that is new.
    private static let contextLines: Int = 12

    func draw(on canvas: inout Canvas) {
        let screen = canvas.bounds.inset(left: 1, right: 1)
        let area = Scroll.area(in: canvas.bounds)
        canvas.write(left: StyledText("\(lesson.number) \(lesson.name)", .heading), right: tabs, in: screen.line(0))
        canvas.write(scroll.visible(body(in: area.size)), in: area)
        canvas.write(.hints(hints), in: screen.line(screen.height - 1))
    }

    func body(in size: CellSize) -> [StyledText] {
        if isShowingServer { return serverCode }
        switch page {
        case .idea: return idea(width: size.columns)
        case .code(let version):
            return [""] + CodeView.lines(of: lesson.code(of: version).lines, new: lesson.newLines(in: version))
        case .prediction: return question(in: size)
        case .run: return runLines(in: size)
        }
    }

    var firstLineToShow: Int {
        guard case .code(let version) = page else { return 0 }
        let new = lesson.newLines(in: version)
        let firstNew = lesson.code(of: version).lines.firstIndex { new.contains($0.number) } ?? 0
        return max(0, firstNew - Self.contextLines)
    }

    private var tabs: StyledText {
        if isShowingServer { return StyledText("SlowServer", Style(.standard, [.bold, .underline])) }
        let tabs = pages.map { StyledText($0.title, $0 == page ? Style(.standard, [.bold, .underline]) : .faint) }
        return .joining(tabs, with: StyledText(" ▸ ", .faint))
    }

    private var hints: [(key: String, meaning: String)] {
        if isShowingServer { return [("↑↓", "scroll"), ("Enter", "back"), ("q", "quit")] }
        let cancelKey = lesson.hasCancelKey ? [("Space", isRunning ? "cancel now" : "cancel by hand")] : []
        let ending = [("←→", "pages"), ("Esc", "menu"), ("q", "quit")]
        switch page {
        case .idea: return [("Enter", "on"), ("n", "next lesson")] + ending
        case .code(.broken): return [("Enter", "on"), ("s", "the server"), ("n", "next lesson")] + ending
        case .code: return [("Enter", "run"), ("Tab", "version"), ("s", "the server"), ("n", "next")] + ending
        case .prediction: return [("↑↓", "choose"), ("Enter", "run"), ("←", "the code"), ("→", "skip"), ("q", "quit")]
        case .run where isRunning: return cancelKey + [("r", "start over")] + ending
        case .run: return [("Enter", page == pages.last ? "next" : "on"), ("r", "again")] + cancelKey + ending
        }
    }

    private func idea(width: Int) -> [StyledText] {
        let beat =
            "A beat is \(settings.text(of: .beat)). The code uses Foundation and SlowServer, a stand-in for the network."
        let paragraphs = [StyledText(text.title, .bold), StyledText(text.idea), StyledText(beat, .faint), settingsLine]
        return paragraphs.flatMap { [""] + $0.paragraph(width: width) }
    }

    /// The code stays in view where there is room for it, and otherwise the idea.
    private func question(in size: CellSize) -> [StyledText] {
        let width = size.columns
        var lines =
            [""] + StyledText(text.question, .bold).paragraph(width: width, after: StyledText("Predict: ", .heading))
        if !lesson.isUsual(settings) { lines.append(StyledText("This asks about the usual settings.", .busy)) }
        lines.append("")
        for (index, choice) in text.choices.enumerated() {
            let isHighlighted = index == highlighted
            let label = StyledText(isHighlighted ? "┃ " : "  ", .accent) + StyledText("\(index + 1)  ", .heading)
            lines += StyledText(choice.text, isHighlighted ? .bold : .plain).paragraph(width: width, after: label)
        }
        let code = CodeView.lines(of: Array(lesson.code(of: .broken).lines.drop(while: Self.isPreamble)))
        let reminder = code.count + lines.count < size.rows ? code : StyledText(text.idea).paragraph(width: width)
        return reminder.count + lines.count < size.rows ? [""] + reminder + lines : lines
    }

    private static func isPreamble(_ line: Listing.Line) -> Bool {
        line.text.isEmpty || line.text.hasPrefix("import ")
    }

    private var serverCode: [StyledText] {
        let all = Listing(of: Resource.text("SlowServer/SlowServer.swift")).lines
        return [""] + CodeView.lines(of: Array(all.prefix { !$0.text.hasPrefix("// MARK:") }))
    }
}

extension OpenLesson.Page {
    fileprivate var title: String {
        switch self {
        case .idea: "Idea"
        case .code(.broken): "Code"
        case .code(.flag): "Flag"
        case .code(.mended): "Mended"
        case .code(.library): "Library"
        case .prediction: "Predict"
        case .run: "Run"
        }
    }
}
