import Lessons
import Platform
import Support

/// The Swift that builds the exercises. inview itself needs none.
package enum Toolchain {
    private static let oldestVersion: Int = 6
    /// It answers in a fraction of a second, even from a cold disk.
    private static let timeLimit: Seconds = 60
    private static let need: String = "checking the exercises needs Swift 6.0 or later, from swift.org/install"

    /// Throws what is needed, unless it is there.
    package static func require() throws {
        guard let answer = try? answer(of: ["swift", "--version"]) else {
            throw Failure("\(need); there is no swift on your PATH")
        }
        guard let version = answer.firstMatch(of: /Swift version (\d+)[.\d]*/) else {
            let firstLine = answer.split(separator: "\n").first ?? "nothing"
            throw Failure("\(need); swift --version says: \(firstLine)")
        }
        guard let major = Int(version.1), major >= oldestVersion else { throw Failure("\(need); this is \(version.0)") }
    }

    private static func answer(of command: [String]) throws -> String {
        let wakeUp = try WakeUp()
        let lines = Locked<[String]>([])
        let hasEnded = Locked(false)
        let child = try WatchedChild(command, timeLimit: timeLimit) { line in
            lines.withLock { $0.append(line) }
        } onEnd: { _ in
            hasEnded.withLock { $0 = true }
            wakeUp.ring()
        }
        withExtendedLifetime(child) {
            while !hasEnded.current { wakeUp.wait() }
        }
        return lines.current.joined(separator: "\n")
    }
}
