import Catalog
import ScreenBasics
import Support

/// A line being typed.
package struct Prompt: Equatable, Sendable {
    package enum Purpose: Sendable { case search, rowNumber, folder, condition, sort }

    /// Between one Tab and the next key that is no Tab.
    private struct Completion: Equatable {
        /// What came before the word, and the word as it was typed.
        let head: String
        let stem: String
        var tabCount: Int
    }

    private static let longestText: Int = 1000

    package let purpose: Purpose
    /// The text on each side of the cursor.
    package private(set) var before: String
    package private(set) var after: String = ""
    /// Why the text was refused, until it is changed.
    package var complaint: String?
    /// What Tab completes.
    private let names: [String]
    private var completion: Completion?

    init(purpose: Purpose, text: String = "", names: [String] = []) {
        self.purpose = purpose
        self.names = names
        before = text
    }

    package var text: String { before + after }

    /// The names that the word before the cursor could be the start of, or else all.
    package var suggestions: [String] {
        let matching = names(for: completion?.stem ?? stem)
        return matching.isEmpty ? names : matching
    }

    mutating func edit(_ input: Input) {
        let textBefore = text
        if input != .key(.tab) { completion = nil }
        switch input {
        case .key(.character(let scalar)): insert(String(scalar))
        case .paste(let pasted): insert(pasted.trimmed.harmless)
        case .key(.backspace): before = String(before.dropLast())
        case .key(.control("u")): before = ""
        case .key(.control("w")): deleteLastWord()
        case .key(.left): placeCursor(at: before.count - 1)
        case .key(.right): placeCursor(at: before.count + 1)
        case .key(.home), .key(.control("a")): placeCursor(at: 0)
        case .key(.end), .key(.control("e")): placeCursor(at: text.count)
        case .key(.tab): complete()
        default: break
        }
        if text != textBefore { complaint = nil }
    }

    mutating func replaceText(with other: String) {
        before = other
        after = ""
    }

    private mutating func insert(_ more: String) {
        before += more.prefix(max(0, Self.longestText - text.count))
    }

    private mutating func placeCursor(at position: Int) {
        let whole = text
        before = String(whole.prefix(max(0, position)))
        after = String(whole.dropFirst(before.count))
    }

    private mutating func deleteLastWord() {
        while let last = before.last, last.isWhitespace { before.removeLast() }
        while let last = before.last, !last.isWhitespace { before.removeLast() }
    }

    /// A field to sort by is the whole line. In a condition it is a word, or all since a quote was opened.
    private var stem: String {
        guard purpose == .condition else { return before }
        let isInQuotes = !before.count(where: { $0 == "\"" }).isMultiple(of: 2)
        if isInQuotes, let quote = before.lastIndex(of: "\"") { return String(before[quote...]) }
        let word = before.reversed().prefix { $0.unicodeScalars.allSatisfy(SQLToken.isPartOfName) }
        return String(word.reversed())
    }

    private func names(for stem: String) -> [String] {
        let start = stem.trimmingPrefix("\"").lowercased()
        let beginning = names.filter { $0.lowercased().hasPrefix(start) }
        return beginning.isEmpty ? names.filter { $0.lowercased().contains(start) } : beginning
    }

    /// Each Tab gives the next name.
    private mutating func complete() {
        var current = completion ?? Completion(head: String(before.dropLast(stem.count)), stem: stem, tabCount: 0)
        let candidates = names(for: current.stem)
        guard !candidates.isEmpty else { return }
        let name = candidates[current.tabCount % candidates.count]
        before = current.head + (purpose == .condition ? SQLToken.spelling(of: name) : name)
        current.tabCount += 1
        completion = current
    }
}
