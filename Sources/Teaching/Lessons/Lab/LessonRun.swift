import Events
import Foundation
import Platform
import Support

/// One run of a lesson, as the screen's thread sees it.
final class LessonRun {
    struct LogLine {
        let time: String
        let text: String
    }

    /// How often the screen's thread comes by when nothing holds it up.
    static let heartbeat: Seconds = 0.02

    let started: Seconds = Uptime.now
    private(set) var activity: Activity = Activity()
    private(set) var log: [LogLine] = []
    /// Nil while it runs.
    private(set) var result: [String]?
    private(set) var lastUpdate: Seconds = Uptime.now
    private let lab: Lab
    private let outcome: Locked<[String]?> = Locked(nil)

    init(_ lesson: Lesson, _ version: Version, settings: Settings, wakeUp: WakeUp) throws {
        lab = try Lab(settings: settings, wakeUp: wakeUp)
        Thread.start("lesson") { [lab, outcome] in
            let lines: [String]
            do {
                lines = try lesson.run(version, lab)
            } catch {
                lines = ["The lesson could not run: \(error)"]
            }
            outcome.withLock { $0 = lines }
        }
    }

    deinit {
        lab.leave()
    }

    var prompt: String? { lab.shared.current.prompt }

    func label(of attempt: RowAttempt) -> String {
        lab.shared.current.labels[attempt.number] ?? attempt.subject
    }

    func step() {
        lab.shared.withLock { $0.prompt = nil }
    }

    func update() {
        guard result == nil else { return }
        // One piece at a time, so that a key can still leave a lesson that blocks this thread.
        if let work = lab.shared.withLock({ $0.screenWork.popFirst() }) { work() }
        let now = Uptime.now
        lab.shared.withLock { $0.longestStall = max($0.longestStall, now - lastUpdate) }
        lastUpdate = now
        result = outcome.current
        for event in lab.events.takeAll() {
            activity.record(event)
            guard case .note(let text) = event.kind else { continue }
            let seconds = Format.decimal(event.time - started, places: 2).padded(to: 6, onLeft: true)
            log.append(LogLine(time: seconds + " s", text: "  " + text))
        }
    }
}
