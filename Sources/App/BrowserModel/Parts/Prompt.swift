import ScreenBasics
import Support

/// A line being typed.
package struct Prompt: Equatable, Sendable {
    package enum Purpose: Sendable { case search, rowNumber, folder }

    private static let longestText: Int = 1000

    package let purpose: Purpose
    package private(set) var text: String

    init(purpose: Purpose, text: String = "") {
        self.purpose = purpose
        self.text = text
    }

    mutating func edit(_ input: Input) {
        switch input {
        case .key(.character(let scalar)): text.unicodeScalars.append(scalar)
        case .paste(let pasted): text += pasted.trimmed.harmless
        case .key(.backspace): text = String(text.dropLast())
        case .key(.control("u")): text = ""
        case .key(.control("w")): deleteLastWord()
        default: break
        }
        text = String(text.prefix(Self.longestText))
    }

    private mutating func deleteLastWord() {
        while let last = text.last, last.isWhitespace { text.removeLast() }
        while let last = text.last, !last.isWhitespace { text.removeLast() }
    }
}
