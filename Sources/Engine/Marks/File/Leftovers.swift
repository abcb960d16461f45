import Formats
import Platform
import Support

/// Where marks wait that were never printed: under XDG_STATE_HOME, in one file for each run over a list.
struct Leftovers {
    /// The marks of the runs that ended without printing them.
    struct Offer {
        let saved: SavedMarks
        fileprivate let files: [MarksFile]

        func deleteFiles() {
            for file in files { file.delete() }
        }
    }

    private let folder: String?
    /// The names of all the files for one list start with this.
    private let prefix: String

    init(in folder: String?, for sources: [Source], firstAddress: String) {
        self.folder = folder
        prefix = Digest.of(sources.map { Self.name(of: $0, firstAddress: firstAddress) })
    }

    /// Those of runs that are over: a running one has its file locked. Files with no marks are deleted on the way.
    func collect() throws -> Offer? {
        guard let folder, let entries = try? Files.entries(of: folder) else { return nil }
        var files: [MarksFile] = []
        var parts: [SavedMarks] = []
        for entry in entries where entry.name.hasPrefix(prefix) {
            guard let file = try? MarksFile(path: Files.join(folder, entry.name)) else { continue }
            guard let saved = try? file.read() else { continue }
            if saved.marks.isEmpty {
                file.delete()
            } else {
                files.append(file)
                parts.append(saved)
            }
        }
        guard !files.isEmpty else { return nil }
        return Offer(saved: try SavedMarks(merging: parts), files: files)
    }

    func makeFile() throws -> MarksFile {
        guard let folder else { throw Failure("HOME is not set") }
        try Files.makeFolder(folder, mode: 0o700)
        let name = "\(prefix)-\(UInt32.random(in: 0...UInt32.max)).marks"
        return try MarksFile(path: Files.join(folder, name), mode: 0o600)
    }

    /// Piped input has no name, so it is known by its first row.
    private static func name(of source: Source, firstAddress: String) -> String {
        switch source {
        case .path(let path) where !source.maybeSlow: Files.resolved(path)
        case .web(let address): address
        case .path, .standardInput: firstAddress
        }
    }
}
