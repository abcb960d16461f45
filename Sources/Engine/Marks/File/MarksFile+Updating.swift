import Support

/// Whether to add lines to the file or to write it anew.
extension MarksFile {
    /// A change of more lines than these takes long enough to be caught halfway.
    static let mostLinesToAppend: Int = 10_000
    /// A file below this many bytes is read or written too quickly for anyone to notice.
    private static let smallLength: Int = 1024 * 1024

    var isSmall: Bool { length < Self.smallLength }

    /// If one way fails the other is tried: a full disk may have room for only one, and a folder may be read-only.
    func update(from old: FileContents, to new: FileContents, speller: Speller) throws {
        let added = new.subtracting(old)
        let removed = old.subtracting(new)
        func appendDifference() throws {
            try append(as: speller.version(for: new)) { writer in
                // New lines first, so that a mark whose line is being replaced always has one.
                try speller.writeMarks(of: added, as: .marked, to: writer)
                try speller.writeMarks(of: removed, as: .unmarked, to: writer)
                try speller.writePosition(of: added, to: writer)
                if new.view != old.view { try writer.write(.view, describedBy: new.view.describe) }
            }
        }
        func rewriteWhole() throws {
            try rewrite(as: new, speller: speller)
        }

        let isLarge = added.markCount + removed.markCount > Self.mostLinesToAppend
        if isLarge || new.replacesLines(of: old) {
            try Self.attempt(rewriteWhole, orElse: appendDifference)
        } else {
            try Self.attempt(appendDifference, orElse: rewriteWhole)
        }
    }

    func rewrite(as contents: FileContents, speller: Speller) throws {
        try rewrite(as: speller.version(for: contents)) { writer in
            try speller.writeMarks(of: contents, as: .marked, to: writer)
            try speller.writePosition(of: contents, to: writer)
            if contents.hasView { try writer.write(.view, describedBy: contents.view.describe) }
        }
    }

    /// Rewrites the file without the lines that later ones have undone. A large one has to be mostly those.
    func tidy(holding contents: FileContents, speller: Speller) throws {
        let liveCount = contents.markCount + (contents.position == .nowhere ? 0 : 1) + (contents.hasView ? 1 : 0)
        let undoneCount = lineCount - liveCount
        let tolerated = isSmall ? 0 : liveCount
        if undoneCount > tolerated { try rewrite(as: contents, speller: speller) }
    }

    private static func attempt(_ first: () throws -> Void, orElse second: () throws -> Void) throws {
        do {
            try first()
        } catch let failure as Failure {
            do {
                try second()
            } catch is Failure {
                throw failure
            }
        }
    }
}
