import Broken
import Checking
import Extra
import Foundation
import Mended
import Platform
import Support

/// inview runs a lesson by starting itself again, so that the code has a real main thread and may safely crash.
package enum Performer {
    private struct Request: Codable {
        let lesson: String
        let version: Version
        let setup: Setup
    }

    private static let flag: String = "--perform-lesson"

    /// Returns only if these are not the arguments that `command` makes.
    @MainActor
    package static func takeOverIfAsked(by arguments: [String]) throws {
        guard arguments.count == 2, arguments[0] == flag else { return }
        let request = try JSONDecoder().decode(Request.self, from: Data(arguments[1].utf8))
        guard let check = checks(of: request.version)[request.lesson] else {
            throw Failure("there is no \(request.version) version of \(request.lesson)")
        }
        System.forbidCoreDump()
        Stage.run(check, setup: request.setup, format: .json)
    }

    static func command(for lesson: Lesson, _ version: Version, setup: Setup) throws -> [String] {
        let request = try JSONEncoder().encode(Request(lesson: lesson.name, version: version, setup: setup))
        return [System.programPath, flag, String(utf8: request)]
    }

    static func checks(of version: Version) -> [String: Check] {
        switch version {
        case .broken: Broken.checks
        case .mended: Mended.checks
        case .flag, .library: Extra.checks
        }
    }
}
