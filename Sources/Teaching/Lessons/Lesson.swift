import Embedded
import Support

package enum Version: String, CaseIterable, Sendable {
    case broken, mended
}

/// A lesson is its code in Code/, its words in Resources/lessons/, and a line in this table.
package struct Lesson: Sendable {
    /// Runs on a thread of its own, and returns the lines of the result.
    typealias Run = @Sendable (Version, Lab) throws -> [String]

    package static let all: [Lesson] = [
        Lesson("main-thread", MainThread.run, [.jobs: 3]),
        Lesson("cancel", Cancel.run, [.jobs: 6, .concurrency: 6], mendedIncludesBroken: true),
        Lesson("finish-early", FinishEarly.run),
        Lesson("lifecycle", Lifecycle.run, [.cancel: 0]),
        Lesson("serial-order", SerialOrder.run, [.jobs: 2]),
        Lesson("fan-in", FanIn.run, [.concurrency: 3, .wait: 0]),
        Lesson("group", Group.run, [.jobs: 8, .concurrency: 3, .timing: 0], showsJobTables: true),
        Lesson("dependents", Dependents.run),
        Lesson("stale-row", StaleRow.run),
        Lesson("tasks", Tasks.run, [.jobs: 3]),
    ]

    package let name: String
    /// The settings it has, at their usual values.
    package let settings: Settings
    let run: Run
    let showsJobTables: Bool
    /// One run of the mended version is then the whole comparison.
    let mendedIncludesBroken: Bool

    private init(
        _ name: String, _ run: @escaping Run, _ settings: [Setting: Int] = [:], showsJobTables: Bool = false,
        mendedIncludesBroken: Bool = false
    ) {
        self.name = name
        self.run = run
        self.settings = Settings(settings.merging([.beat: 500]) { own, _ in own })
        self.showsJobTables = showsJobTables
        self.mendedIncludesBroken = mendedIncludesBroken
    }

    /// The text file has four paragraphs, in this order.
    package var title: String { paragraphs[0] }
    var explanation: String { paragraphs[1] }
    var question: String { paragraphs[2] }
    package var realFile: String { paragraphs[3] }

    /// The code, a screen at a time: the sections of its file whose `MARK` names this version, or both.
    /// A mark that goes on after a comma starts a page of that title.
    package func pages(of version: Version) -> [(title: String, lines: [String])] {
        let file = name.split(separator: "-").map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined()
        var pages: [(title: String, lines: [String])] = [("Code", [])]
        for section in Resource.text("Code/\(file).swift").split(separator: "    // MARK: ").dropFirst() {
            let lines = section.split(separator: "\n", omittingEmptySubsequences: false)
            let mark = lines[0].split(separator: ", ")
            guard [version.rawValue, "both"].contains(mark[0].lowercased()) else { continue }
            if mark.count > 1 { pages.append((String(mark[1]), [])) }
            let code = lines.dropFirst().filter { $0.hasPrefix("    ") }.map { String($0.dropFirst(4)) }
            pages[pages.count - 1].lines += (pages[pages.count - 1].lines.isEmpty ? [] : [""]) + code
        }
        return pages
    }

    private var paragraphs: [String] {
        Resource.text("lessons/\(name).txt").split(separator: "\n\n").map {
            $0.split(separator: "\n").joined(separator: " ")
        }
    }
}
