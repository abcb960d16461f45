import Foundation
import Testing

/// Each test runs one exercise's program, which checks it.
@Suite(.serialized)
final class ExerciseTests {
    // One line for each lesson.

    /// Enough for the story of the scene that failed.
    private static let bytesToKeep: Int = 4000

    private var programsFolder: URL {
        let bundle = Bundle(for: Self.self).bundleURL
        return bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle
    }

    private func check(_ name: String, at location: SourceLocation = #_sourceLocation) throws {
        let pipe = Pipe()
        let process = Process()
        process.executableURL = programsFolder.appendingPathComponent(name)
        process.standardInput = FileHandle.nullDevice
        process.standardOutput = pipe
        process.standardError = pipe
        process.environment = ProcessInfo.processInfo.environment
        process.environment?["SWIFT_BACKTRACE"] = "enable=no"
        try process.run()
        var output = Data()
        while let more = try pipe.fileHandleForReading.read(upToCount: Self.bytesToKeep), !more.isEmpty {
            output = Data((output + more).suffix(Self.bytesToKeep))
        }
        process.waitUntilExit()

        let story = String(decoding: output, as: UTF8.self)
        if process.terminationReason == .uncaughtSignal {
            Issue.record("\(story)It crashed, with signal \(process.terminationStatus).", sourceLocation: location)
        } else if process.terminationStatus != 0 || !story.contains("Passed.") {
            Issue.record("\(story)", sourceLocation: location)
        }
    }
}
