import Support

/// What a failed build said, without its progress and its repeats.
struct CompilerErrors: Sendable {
    /// A message, and the lines of code that the compiler quotes under it.
    struct Entry: Hashable, Sendable {
        let message: String
        var excerpt: [String] = []
    }

    /// Later ones mostly follow from these.
    private static let mostEntries: Int = 20

    private(set) var entries: [Entry] = []

    /// Paths are cut down to what follows `root`.
    init(in output: [String], root: String) {
        let colours = /\e\[[0-9;]*m|\e\]8;;.*?\e\\/
        let lines = output.map { $0.replacing(colours, with: "").replacing(root + "/", with: "") }
        var all: [Entry] = []
        for line in lines where !line.isEmpty && !line.hasPrefix("[") && !line.hasPrefix("Building for") {
            if Self.isExcerpt(line), !all.isEmpty {
                all[all.count - 1].excerpt.append(line)
            } else {
                all.append(Entry(message: line))
            }
        }
        // A linker's or a manifest's failure has no place in the code, and is shown whole.
        let inCode = all.filter { $0.message.contains(/^\S.*\.swift:\d+:\d+: error:/) }
        for entry in inCode.isEmpty ? all : inCode where entries.count < Self.mostEntries {
            if !entries.contains(where: { $0.message == entry.message }) { entries.append(entry) }
        }
    }

    var areInExercises: Bool { entries.contains { $0.message.hasPrefix("Exercises/") } }

    /// Such as " 12 |     let photo = 1", or the line under it that points into it.
    private static func isExcerpt(_ line: String) -> Bool {
        let margin = line.drop { $0 == " " || $0.isNumber }
        return margin.hasPrefix("|") || margin.hasPrefix(":")
    }
}
