import Embedded
import Support

package enum Version: String, CaseIterable, Sendable {
    case broken, mended
}

/// A lesson is its code in Code/, its words in Resources/lessons/, and a line in this table.
package struct Lesson: Sendable {
    /// Runs on a thread of its own, and returns the lines of the result.
    typealias Run = @Sendable (Version, Lab) throws -> [String]

    /// A screenful of code.
    package struct Page {
        package let title: String
        package var lines: [String] = []
    }

    /// That of the code inside its lesson's type.
    private static let indent: String = "    "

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
    package func pages(of version: Version) -> [Page] {
        var pages: [Page] = []
        var page = Page(title: "Code")
        for section in source.split(separator: Self.indent + "// MARK: ").dropFirst() {
            let lines = section.split(separator: "\n")
            let mark = lines[0].split(separator: ", ")
            let shownIn = mark[0].lowercased()
            guard shownIn == version.rawValue || shownIn == "both" else { continue }
            if let title = mark.dropFirst().first {
                pages.append(page)
                page = Page(title: String(title))
            }
            if !page.lines.isEmpty { page.lines.append("") }
            for line in lines.dropFirst() where line.hasPrefix(Self.indent) {
                page.lines.append(String(line.dropFirst(Self.indent.count)))
            }
        }
        return pages + [page]
    }

    /// The code of "fan-in" is in FanIn.swift.
    private var source: String {
        let words = name.split(separator: "-").map { $0.prefix(1).uppercased() + $0.dropFirst() }
        return Resource.text("Code/\(words.joined()).swift")
    }

    private var paragraphs: [String] {
        Resource.text("lessons/\(name).txt").split(separator: "\n\n").map {
            $0.split(separator: "\n").joined(separator: " ")
        }
    }
}
