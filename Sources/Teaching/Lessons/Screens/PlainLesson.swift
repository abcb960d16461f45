import Platform
import Support
import Terminal

extension Lesson {
    /// Runs without a screen, printing the log as it happens. Without a version, it runs both.
    package func runPlainly(_ only: Version?, settings: Settings, print: (String) throws -> Void) throws {
        let wakeUp = try WakeUp()
        let summary = settings.present.map { "\($0): \(settings.text(of: $0))" }.joined(separator: ", ")
        for paragraph in ["\(name): \(title)", explanation, "Predict: \(question)", "Settings: \(summary)"] {
            try print(StyledText(paragraph).wrapped(to: 78).map(\.string).joined(separator: "\n") + "\n")
        }
        for version in only.map({ [$0] }) ?? (mendedIncludesBroken ? [.mended] : Version.allCases) {
            try print("== \(version) ==\n")
            for page in pages(of: version) {
                try print(page.lines.map { $0.isEmpty ? "" : "    " + $0 }.joined(separator: "\n") + "\n")
            }
            let run = try LessonRun(self, version, settings: settings, wakeUp: wakeUp)
            while run.result == nil {
                let printed = run.log.count
                wakeUp.wait(until: Uptime.now + LessonRun.heartbeat)
                run.update()
                run.step()
                try run.log[printed...].forEach(print)
            }
            try print("\nResult:\n" + (run.result ?? []).map { "  \($0)\n" }.joined())
        }
        try print("inview does this for real in \(realFile)")
    }
}
