import Formats
import Platform
import Support

/// Where marks wait that were never printed: under XDG_STATE_HOME, in one file for each run over a list.
struct Leftovers {
    private let folder: String?
    private let prefix: String

    /// Piped input has no name, so it is known by its first row.
    init(for sources: [Source], firstRow: Mark) {
        folder = System.userFolder("XDG_STATE_HOME", orInHome: ".local/state")
        prefix = Digest.of(
            sources.map { source in
                switch source {
                case .path(let path) where !source.maybeSlow: Files.resolved(path)
                case .web(let text): text
                case .path, .standardInput: firstRow.address
                }
            })
    }

    /// Those of runs that are over.
    func find() -> [(file: MarksFile, contents: MarksFile.Contents)] {
        guard let folder, let entries = try? Files.entries(of: folder) else { return [] }
        return entries.filter { $0.name.hasPrefix(prefix) }.compactMap { entry in
            guard let file = try? MarksFile(path: Files.join(folder, entry.name)), let contents = try? file.read()
            else { return nil }
            if contents.marks.isEmpty { file.delete() }
            return contents.marks.isEmpty ? nil : (file, contents)
        }
    }

    func makeFile() throws -> MarksFile {
        guard let folder else { throw Failure("HOME is not set") }
        try Files.makeFolder(folder, mode: 0o700)
        return try MarksFile(
            path: Files.join(folder, "\(prefix)-\(UInt32.random(in: 0...UInt32.max)).marks"), mode: 0o600)
    }
}
