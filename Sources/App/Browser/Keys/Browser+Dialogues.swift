import ScreenBasics
import Support
import Terminal

/// A line being typed.
struct Prompt: Equatable {
    enum Purpose: String {
        case search = "/"
        case rowNumber = "go to row: "
        case folder = "save into: "
    }

    private static let longestText: Int = 1000

    let purpose: Purpose
    var text: String = ""

    mutating func edit(_ input: Input) {
        switch input {
        case .key(.character(let scalar)): text.unicodeScalars.append(scalar)
        case .paste(let pasted): text += pasted.trimmed.harmless
        case .key(.backspace): text = String(text.dropLast())
        case .key(.control("u")): text = ""
        case .key(.control("w")):
            text = String(text.reversed().drop(while: \.isWhitespace).drop { !$0.isWhitespace }.reversed())
        default: break
        }
        text = String(text.prefix(Self.longestText))
    }
}

/// Something to answer with y or n.
enum Question: Equatable {
    case restoreMarks(count: Int)
    case quitWhileSaving
}

extension Browser {
    func type(_ input: Input, into before: Prompt) {
        var prompt = before
        prompt.edit(input)
        mode = .typing(prompt)
        switch (input, prompt.purpose) {
        case (.key(.escape), .search): order.search(for: "")
        case (.key(.down), .search): move(lines: 1)
        case (.key(.up), .search): move(lines: -1)
        case (_, .search): order.search(for: prompt.text)
        case (.key(.enter), .rowNumber): jump(toRowNumber: prompt.text)
        case (.key(.enter), .folder): beginSaving(into: prompt.text)
        default: break
        }
        if input == .key(.enter) || input == .key(.escape) { mode = .browsing }
    }

    func answer(_ question: Question, with key: Key) {
        switch (question, key) {
        case (.restoreMarks, "y"), (.restoreMarks, "D"):
            keeper?.answerOffer(restoring: key == "y")
            hasHadInput = false
        case (.restoreMarks, "q"), (.quitWhileSaving, "y"): isDone = true
        case (_, "n"), (_, .escape): break
        default: return
        }
        mode = .browsing
    }
}
