import Platform
import Support
import Terminal

extension Lesson {
    private static let plainWidth: Int = 78

    /// Runs without a screen, printing the log as it happens. Without a version, it runs both.
    package func runPlainly(_ only: Version?, settings: Settings, print: (String) throws -> Void) throws {
        let summary = settings.present.map { "\($0): \(settings.text(of: $0))" }.joined(separator: ", ")
        for paragraph in ["\(name): \(title)", explanation, "Predict: \(question)", "Settings: \(summary)"] {
            let lines = StyledText(paragraph).wrapped(to: Self.plainWidth).map(\.string)
            try print(lines.joined(separator: "\n") + "\n")
        }
        var versions = mendedIncludesBroken ? [.mended] : Version.allCases
        if let only { versions = [only] }
        for version in versions {
            try print("== \(version) ==\n")
            for page in pages(of: version) {
                let indented = page.lines.map { $0.isEmpty ? "" : "    " + $0 }
                try print(indented.joined(separator: "\n") + "\n")
            }
            let result = try runToEnd(version, settings: settings, print: print)
            try print("\nResult:\n" + result.map { "  \($0)\n" }.joined())
        }
        try print("inview does this for real in \(realFile)")
    }

    /// Presses the key whenever the lesson asks for one, and returns the result.
    private func runToEnd(_ version: Version, settings: Settings, print: (String) throws -> Void) throws -> [String] {
        let wakeUp = try WakeUp()
        let run = try LessonRun(self, version, settings: settings, wakeUp: wakeUp)
        while true {
            let printedCount = run.log.count
            wakeUp.wait(until: Uptime.now + LessonRun.heartbeat)
            run.update()
            run.step()
            for line in run.log[printedCount...] { try print(line.time + line.text) }
            if let result = run.result { return result }
        }
    }
}
