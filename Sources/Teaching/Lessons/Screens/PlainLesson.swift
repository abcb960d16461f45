import Platform
import Support
import Terminal

/// A lesson without a screen: its words, its code, and the log of each run as it happens.
package struct PlainLesson {
    private static let width: Int = 78
    private static let lookingInterval: Seconds = 0.02

    private let lesson: Lesson
    private let settings: Settings
    private let print: (String) throws -> Void

    package init(_ lesson: Lesson, settings: Settings, print: @escaping (String) throws -> Void) {
        self.lesson = lesson
        self.settings = settings
        self.print = print
    }

    /// Without a version, it runs them all.
    package func run(only: Version?) throws {
        try printIntroduction()
        var sides: [Comparison.Side] = []
        for version in versions(only: only) {
            try print("== \(version) ==\n")
            let code = lesson.code(of: version).lines.map { $0.text.isEmpty ? "" : "    " + $0.text }
            try print(code.joined(separator: "\n") + "\n")
            let side = try runToEnd(version)
            try print("")
            sides.append(side)
            if lesson.table == nil { try conclude(side.result, explaining: [version]) }
        }
        if let table = lesson.table { try conclude(table.lines(for: sides), explaining: sides.map(\.version)) }
        try print("SlowServer, and this code to mend: inview learn --exercises DIR")
        if let file = lesson.text.realFile { try print("inview does this for real in \(file)") }
    }

    /// A table needs the versions before the mended one, to compare it with.
    private func versions(only: Version?) -> [Version] {
        switch only {
        case nil: lesson.versions
        case .broken: Array(lesson.versions.prefix { $0 != .mended })
        default: lesson.table == nil ? Array(lesson.versions.drop { $0 != .mended }) : lesson.versions
        }
    }

    private func printIntroduction() throws {
        let text = lesson.text
        try print(paragraph("\(lesson.name): \(text.title)") + "\n")
        try print(paragraph(text.idea) + "\n")
        let proviso = lesson.isUsual(settings) ? "" : " (This asks about the usual settings.)"
        try print(paragraph("Predict: \(text.question)\(proviso)"))
        for (number, choice) in zip(1..., text.choices) { try print(paragraph(choice.text, after: "  \(number). ")) }
        let summary = settings.present.map { "\($0): \(settings.text(of: $0))" }
        try print("\nSettings: \(summary.joined(separator: ", "))\n")
    }

    private func runToEnd(_ version: Version) throws -> Comparison.Side {
        let wakeUp = try WakeUp()
        let run = try Comparison(lesson, [version], settings: settings, cue: .script, waking: wakeUp)
        var printedCount = 0
        while true {
            let side = run.sides[0]
            let log = side.recording.scenes.flatMap(\.log)
            for line in log.dropFirst(printedCount) { try print(line.stamp + line.text.harmless) }
            printedCount = log.count
            if run.isOver { return side }
            wakeUp.wait(until: Uptime.now + Self.lookingInterval)
            run.update()
        }
    }

    private func conclude(_ result: [String], explaining versions: [Version]) throws {
        let text = lesson.text
        try print("Result:\n" + result.map { "  \($0)\n" }.joined())
        for version in versions {
            let answer = text.choices.prefix { !$0.isRight }.count + 1
            let subject = lesson.isUsual(settings) ? "The answer" : "With the usual settings, the answer"
            let opening = version == .broken ? "\(subject) is \(answer). " : ""
            try print(paragraph(opening + text.explanation(of: version)) + "\n")
        }
    }

    private func paragraph(_ text: String, after label: String = "") -> String {
        StyledText(text).paragraph(width: Self.width, after: StyledText(label)).map(\.string).joined(separator: "\n")
    }
}
