import Platform
import Testing

@testable import Lessons

struct LessonTests {
    func lesson(_ name: String) throws -> Lesson {
        try #require(Lesson.all.first { $0.name == name })
    }

    @Test func eachVersionShowsItsOwnCodeAndWhatBothShare() throws {
        let broken = try lesson("dependents").pages(of: .broken).flatMap(\.lines)
        let mended = try lesson("dependents").pages(of: .mended).flatMap(\.lines)
        #expect(broken.contains("    filter.addDependency(download)"))
        #expect(mended.contains("    filter.addDependency(download)"))
        #expect(!broken.contains("    filter.cancel()"))
        #expect(mended.contains("    filter.cancel()"))
    }

    @Test func aMarkWithATitleStartsAPage() throws {
        #expect(try lesson("tasks").pages(of: .mended).map(\.title) == ["Code", "As operations"])
    }

    @Test func numbersStopAtTheirLimitsAndChoicesGoRound() {
        var settings = Settings([.jobs: 1, .beat: 500, .timing: 0])
        for setting in Setting.allCases { settings.step(setting, by: -1) }
        #expect(settings.present.map(settings.text) == ["1", "random", "400 ms"])
    }

    @Test func aChangeToASettingThatALessonLacksIsPassedOver() {
        let settings = Settings([.jobs: 1]).changed(by: [.jobs: 5, .wait: 1])
        #expect(settings.jobs == 5)
        #expect(!settings.has(.wait))
    }

    @Test func theOtherVersionOpensAtItsCode() throws {
        let lesson = try lesson("tasks")
        let open = OpenLesson(lesson, version: .broken, settings: lesson.settings, wakeUp: try WakeUp())
        for _ in 0..<5 { open.handle(.right) }
        #expect(open.page == 3)
        open.handle(.tab)
        #expect(open.version == .mended)
        #expect(open.page == 1)
    }
}
