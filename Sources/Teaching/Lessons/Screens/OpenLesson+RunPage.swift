import Graphics
import Support
import Terminal

/// The page of a run: the settings, the comparison, and what to make of it.
extension OpenLesson {
    func runLines(in size: CellSize) -> [StyledText] {
        let width = size.columns
        switch run {
        case .success(let comparison):
            let view = ComparisonView(comparison: comparison, size: CellSize(columns: width, rows: size.rows - 1))
            let explanation = explanation(of: comparison).flatMap { $0.paragraph(width: width) }
            return [settingsLine] + view.lines(explanation: explanation, pointers: pointers)
        case .failure(let failure):
            return [""] + StyledText("The lesson could not run: \(failure)", .bad).paragraph(width: width)
        case nil: return []
        }
    }

    var settingsLine: StyledText {
        var entries = settings.present.map(entry)
        if isRunning {
            entries.append(StyledText("locked while it runs", .faint))
        } else if let comparison, comparison.settings != settings {
            entries.append(StyledText("r runs it", .busy))
        }
        return .joining(entries, with: "  ")
    }

    private func explanation(of comparison: Comparison) -> [StyledText] {
        let words = StyledText(text.explanation(of: version))
        if version == .broken { return [verdict(on: comparison), words] }
        guard comparison.wasCancelledByHand, Set(comparison.sides.map(\.result)).count == 1 else { return [words] }
        return [StyledText("With a cancel at that moment, the bug does not show. Try an earlier one.", .busy), words]
    }

    private func verdict(on comparison: Comparison) -> StyledText {
        let answer = StyledText(text.choices.filter(\.isRight).map(\.text).joined() + ".", .bold)
        if comparison.wasCancelledByHand { return StyledText("With the script's cancel: ", .heading) + answer }
        if !lesson.isUsual(comparison.settings) { return StyledText("With the usual settings: ", .heading) + answer }
        guard let prediction else { return StyledText("The answer: ", .heading) + answer }
        if text.choices[prediction].isRight { return StyledText("✓ As you predicted: ", .good) + answer }
        return StyledText("✗ You chose \(prediction + 1). The answer: ", .bad) + answer
    }

    private var pointers: [StyledText] {
        guard page == pages.last else { return [] }
        var lines = [StyledText("Mend it yourself: ", .faint) + StyledText("inview learn --exercises DIR", .accent)]
        if let file = text.realFile { lines.append(StyledText("In inview: ", .faint) + StyledText(file, .accent)) }
        return lines
    }

    private func entry(for setting: Setting) -> StyledText {
        let name = StyledText("\(setting) ", .faint)
        let value = settings.text(of: setting)
        if isRunning { return name + StyledText(value, .faint) }
        var keys = String(setting.key)
        // Choices go round, so they need no key for the way back.
        if setting.choices.isEmpty { keys += "/" + setting.key.uppercased() }
        return StyledText(keys + " ", .heading) + name + StyledText(value, .bold)
    }
}
