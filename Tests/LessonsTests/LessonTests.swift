import Harness
import Platform
import Support
import Testing

@testable import Lessons

struct LessonTests {
    func file(_ path: String) throws -> String {
        String(utf8: try Files.read(Workspace.checkout + "/" + path))
    }

    @Test func aListingHasOnlyTheBranchesThatAreTaken() {
        let source = "a\n#if BROKEN\nb\n    #else\nc\n#endif\n#if !BROKEN\nd\n#endif\ne"
        #expect(Listing(of: source, conditions: ["BROKEN"]).text == "a\nb\ne\n")
        #expect(Listing(of: source, conditions: ["MENDED"]).text == "a\nc\nd\ne\n")
    }

    @Test func eachStepOfCancelMarksOnlyWhatItAdds() throws {
        let lesson = try #require(Lesson.called("cancel"))
        func added(in version: Version) -> [String] {
            let new = lesson.newLines(in: version)
            return lesson.code(of: version).lines.filter { new.contains($0.number) }.map(\.text.trimmed)
        }
        #expect(added(in: .broken) == [])
        #expect(added(in: .flag) == ["if isCancelled { return }"])
        #expect(added(in: .mended).contains("override func cancel() {"))
        #expect(!added(in: .mended).contains("if isCancelled { return }"))
    }

    @Test(arguments: Lesson.all)
    func itsCodeFitsEightyColumnsAndEachVersionHasACheckAndAnExplanation(lesson: Lesson) {
        for version in lesson.versions {
            let lines = lesson.code(of: version).lines.map(\.text)
            #expect(lines.filter { $0.count > 76 } == [])
            #expect(lines.filter { $0.trimmed.hasPrefix("#") } == [])
            #expect(Performer.checks(of: version)[lesson.name] != nil)
            #expect(lesson.text.explanation(of: version) != "")
        }
    }

    @Test(arguments: Lesson.all)
    func itHasOneRightChoiceAGoalAndHints(lesson: Lesson) {
        #expect(lesson.text.choices.count == 3)
        #expect(lesson.text.choices.count(where: \.isRight) == 1)
        #expect(lesson.text.goal != "")
        #expect(lesson.text.hints.count == 3)
        if let path = lesson.text.realFile { #expect(Files.exists(Workspace.checkout + "/" + path)) }
    }

    @Test func theManualNumbersTheLessonsAsTheProgramDoes() throws {
        let section = try #require(try file("docs/teaching.md").split(separator: "\n## Lessons\n").last)
        let rows = section.matches(of: /\n\| (\d+) \| `([a-z-]+)` \|/)
        #expect(rows.map { "\($0.1) \($0.2)" } == Lesson.all.map { "\($0.number) \($0.name)" })
    }

    @Test func numbersStopAtTheirLimitsAndChoicesGoRound() {
        var settings = Settings([.jobs: 1, .beat: 500, .timing: 0])
        for setting in Setting.allCases { settings.step(setting, by: -1) }
        #expect(settings.present.map(settings.text) == ["1", "random", "400 ms"])
    }

    @Test func aChangeToASettingThatALessonLacksIsPassedOver() {
        let settings = Settings([.jobs: 1]).changed(by: [.jobs: 5, .wait: 1])
        #expect(settings.value(of: .jobs) == 5)
        #expect(!settings.has(.wait))
    }

    @Test func theKeyThatRunsAsksForThePredictionFirst() throws {
        let lesson = try #require(Lesson.called("tasks"))
        let open = OpenLesson(lesson, at: .broken, settings: lesson.settings, wakeUp: try WakeUp())
        open.handle("r")
        #expect(open.page == .prediction)
        open.handle(.tab)
        #expect(open.page == .code(.mended))
    }
}
