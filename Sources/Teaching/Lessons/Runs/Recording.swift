import Checking
import Foundation
import Support

/// What a run has told of itself.
package struct Recording: Sendable {
    /// A shell's status for a program that a signal ended is this plus the signal's number.
    private static let signalBase: Int32 = 128
    /// How Swift's runtime begins to say why it stops a program.
    private static let complaints: [String] = ["Fatal error", "Precondition failed", "Assertion failed"]

    package private(set) var scenes: [SceneRecord] = []
    package private(set) var verdict: Verdict?
    /// Nil while it runs.
    package var ending: WatchedChild.Ending?
    private(set) var prompt: Prompt?
    private(set) var result: [String]?
    /// The last complaint of Swift's runtime.
    private var lastWords: String?
    /// What it printed before its first scene, such as why it could not be loaded.
    private var earlyLine: String?

    package init() {}

    /// Why it ended without a result or a verdict.
    package var mishap: String {
        switch ending {
        case .exited(let status) where status > Self.signalBase:
            let signal = String(cString: strsignal(status - Self.signalBase)).lowercased()
            return "It crashed (\(signal)). \(lastWords ?? "")".trimmed
        case .exited(let status):
            let cause = earlyLine.map { ": " + $0 } ?? "."
            return "It ended the program, with status \(status), before the check was over" + cause
        case .printedTooMuch: return "It printed more than the limit of \(Format.bytes(WatchedChild.outputLimit))."
        case .tookTooLong: return "It hung: it ran past the limit of \(Stage.timeLimit) s."
        case nil: return "It is still running."
        }
    }

    /// A line of its output: a note, or something that the code printed.
    mutating func take(_ line: String) {
        let printed = line.prefix { $0 != Note.sign }
        if !printed.isEmpty { take(printed: String(printed)) }
        let json = line[printed.endIndex...].dropFirst()
        guard !json.isEmpty, let note = try? JSONDecoder().decode(Note.self, from: Data(json.utf8)) else { return }
        switch note.kind {
        case .began(let title): scenes.append(SceneRecord(title: title))
        case .prompt(let prompt): self.prompt = prompt
        case .result(let lines): result = lines
        case .verdict(let verdict): self.verdict = verdict
        case .visit, .lane, .cancel, .log, .frame: break
        }
        // A scene's server may still be heard from after the next has begun.
        if note.scene == scenes.count - 1 { scenes[note.scene].take(note) }
    }

    private mutating func take(printed text: String) {
        for complaint in Self.complaints {
            if let found = text.firstRange(of: complaint) { lastWords = String(text[found.lowerBound...]) }
        }
        if scenes.isEmpty {
            earlyLine = text
        } else {
            scenes[scenes.count - 1].take(printed: text)
        }
    }
}
