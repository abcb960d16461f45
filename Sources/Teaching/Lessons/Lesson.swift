import Embedded
import Support

/// A lesson is its code and its check in Course/, its words in Resources/lessons/, and a line in this table.
package struct Lesson: Sendable {
    package struct Part: Sendable {
        let title: String
        let lessons: [Lesson]
    }

    /// For a lesson whose versions each give one line of a table.
    struct Table: Sendable {
        let heading: String
        let labels: [Version: String]
    }

    static let parts: [Part] = [
        Part(
            title: "Operations",
            lessons: [
                Lesson("main-thread", [.jobs: 3], hasCancelKey: false),
                Lesson("cancel", [.jobs: 6, .concurrency: 6], versions: [.broken, .flag, .mended], table: policies),
                Lesson("finish-early", hasCancelKey: false),
                Lesson("lifecycle", [.cancel: 0], hasCancelKey: false),
                Lesson("copied-class"),
                Lesson("dependents"),
                Lesson("table-view", versions: [.broken, .mended, .library]),
                Lesson("stale-row"),
            ]),
        Part(
            title: "Swift concurrency",
            lessons: [
                Lesson("tasks", [.jobs: 3]),
                Lesson("long-loop"),
                Lesson("slideshow"),
                Lesson("unstructured"),
                Lesson("early-cancel"),
                Lesson("time-out", hasCancelKey: false),
                Lesson("stream"),
                Lesson("search"),
            ]),
        Part(
            title: "Order and width",
            lessons: [
                Lesson("serial-order", [.jobs: 2], hasCancelKey: false),
                Lesson("fan-in", [.concurrency: 3, .wait: 0], hasCancelKey: false),
                Lesson("group", [.jobs: 8, .concurrency: 3, .timing: 0], hasCancelKey: false, showsJobTables: true),
            ]),
    ]

    /// In the order of the menu, the numbers, the exercises and the manual.
    package static let all: [Lesson] = parts.flatMap(\.lessons)

    /// Its lines are named for the demo's policies, which do the same.
    private static let policies: Table = Table(
        heading: "policy   time to picture   bytes wasted   server sent    hang-ups",
        labels: [.broken: "keep", .flag: "flag", .mended: "cancel"])

    package let name: String
    /// The settings it has, at their usual values.
    package let settings: Settings
    package let versions: [Version]
    /// Whether there is a cancel whose moment the learner can choose.
    let hasCancelKey: Bool
    let table: Table?
    let showsJobTables: Bool

    private init(
        _ name: String, _ settings: [Setting: Int] = [:], versions: [Version] = [.broken, .mended],
        hasCancelKey: Bool = true, table: Table? = nil, showsJobTables: Bool = false
    ) {
        self.name = name
        self.settings = Settings(settings.merging([.beat: 500]) { own, _ in own })
        self.versions = versions
        self.hasCancelKey = hasCancelKey
        self.table = table
        self.showsJobTables = showsJobTables
    }

    /// The lesson of that name or number.
    package static func called(_ word: String) -> Lesson? {
        all.first { $0.name == word || $0.number == Int(word) }
    }

    /// Counts from 1.
    package var number: Int { Self.all.prefix { $0.name != name }.count + 1 }
    package var text: LessonText { LessonText(Resource.text("lessons/\(name).txt")) }

    /// The code of "fan-in" is in FanIn.swift, and its check in FanInCheck.swift.
    package var fileStem: String {
        name.split(separator: "-").map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined()
    }

    /// Whether these are the settings that the prediction asks about. The beat changes no answer.
    func isUsual(_ other: Settings) -> Bool {
        other.changed(by: [.beat: 0]) == settings.changed(by: [.beat: 0])
    }

    package func code(of version: Version) -> Listing {
        let file = version == .library ? fileStem + "OnViewportKit" : fileStem
        return Listing(of: Resource.text("Code/\(file).swift"), conditions: version.conditions)
    }

    /// The numbers of its lines in the source file that the version before it lacks.
    func newLines(in version: Version) -> Set<Int> {
        guard version != .library, let earlier = versions.prefix(while: { $0 != version }).last else { return [] }
        return Set(code(of: version).lines.map(\.number)).subtracting(code(of: earlier).lines.map(\.number))
    }
}
