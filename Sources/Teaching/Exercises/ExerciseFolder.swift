import Foundation
import Lessons
import Platform
import Support

/// The learner's copy of the package.
package struct ExerciseFolder: Sendable {
    /// Names the layout of the folder, and the notes that its checks write. It is a comment in the manifest.
    private static let formatName: String = "// inview-exercises "
    private static let formatVersion: String = "1"

    /// As the user gave it.
    package let path: String
    private let hasDroppedBuild: Locked<Bool> = Locked(false)

    package init(path: String) {
        self.path = path
    }

    /// Writes the files that are missing, and solutions over exercises that are still as they were handed out.
    /// Returns the paths of those that hold the learner's work in place of a solution.
    package func write(_ version: Version) throws -> [String] {
        try checkThatItIsOurs()
        try makeFolder(path)
        for (name, text) in Handout.givenFiles { try writeIfMissing(name, text) }
        var kept: [String] = []
        for lesson in Lesson.all {
            let text = Handout.fileToMend(for: lesson, version)
            try writeIfMissing(lesson.exercisePath, text)
            guard version == .mended, read(lesson.exercisePath) != text else { continue }
            if isUntouched(lesson) {
                try draft(of: lesson.exercisePath, text).replace(Files.name(of: lesson.exercisePath))
            } else {
                kept.append(file(lesson.exercisePath))
            }
        }
        return kept
    }

    func handOutIfMissing(_ lesson: Lesson) throws {
        try writeIfMissing(lesson.exercisePath, Handout.fileToMend(for: lesson, .broken))
    }

    /// Removes what the toolchain has built. False if that has been tried before, or there is nothing.
    func dropBuild() -> Bool {
        if hasDroppedBuild.current { return false }
        hasDroppedBuild.withLock { $0 = true }
        return (try? FileManager.default.removeItem(atPath: file(".build"))) != nil
    }

    func file(_ name: String) -> String {
        Files.join(path, name)
    }

    func isUntouched(_ lesson: Lesson) -> Bool {
        read(lesson.exercisePath) == Handout.fileToMend(for: lesson, .broken)
    }

    /// Changes with each save of one of the exercise's files.
    func stamp(of lesson: Lesson) -> [String] {
        sources(of: lesson).compactMap { try? FileStamp(path: file($0)).text }
    }

    /// Changes only with their text.
    func digest(of lesson: Lesson) -> String {
        Digest.of(sources(of: lesson).compactMap(read))
    }

    func read(_ name: String) -> String? {
        try? String(utf8: Files.read(file(name)))
    }

    /// The file to mend, and any that the learner has put beside it. An editor's hidden files do not count.
    private func sources(of lesson: Lesson) -> [String] {
        let names = (try? Files.entries(of: file(lesson.exerciseFolder)).map(\.name)) ?? []
        let swiftNames = names.filter { $0.hasSuffix(".swift") && !$0.hasPrefix(".") }
        return swiftNames.sorted().map { Files.join(lesson.exerciseFolder, $0) }
    }

    private func checkThatItIsOurs() throws {
        guard Files.exists(file(Handout.manifestPath)) else { return }
        let lines = read(Handout.manifestPath)?.split(whereSeparator: \.isNewline) ?? []
        guard let formatLine = lines.first(where: { $0.hasPrefix(Self.formatName) }) else {
            throw Failure("\(path) holds another Swift package; give the exercises a folder of their own")
        }
        guard formatLine.trimmingPrefix(Self.formatName).trimmed == Self.formatVersion else {
            throw Failure("\(path) holds the exercises of a later inview; upgrade, or give these another folder")
        }
    }

    private func writeIfMissing(_ name: String, _ text: String) throws {
        if Files.exists(file(name)) { return }
        _ = try draft(of: name, text).publish(as: Files.name(of: name))
    }

    func draft(of name: String, _ text: String) throws -> DraftFile {
        let folder = Files.folder(of: file(name)) ?? path
        try makeFolder(folder)
        do {
            return try DraftFile(in: folder, holding: Array(text.utf8))
        } catch {
            throw Failure(error).about(file(name))
        }
    }

    private func makeFolder(_ folder: String) throws {
        do {
            try Files.makeFolder(folder)
        } catch {
            throw Failure(error).about(folder)
        }
    }
}
