import Platform
import Support

/// A folder of saved pictures: which rows it has already, and which name each new file gets. For any thread.
///
/// Within a run, a file belongs to the one row that claims it first.
final class SaveFolder: Sendable {
    /// What earlier runs made of a row, as far as can be told without reading any file.
    enum Standing {
        case saved(as: String)
        /// Its file has been copied, touched or replaced since.
        case savedOnce(SavedFile)
        case failed
        case unknown
    }

    /// Where a row's picture is.
    enum Stored: Sendable {
        case written(as: String)
        case found(as: String)
    }

    let path: String
    private let manifest: Manifest
    private let claimed: Locked<Occurrences> = Locked(Occurrences())
    /// How many of the files with each likeness have been looked at.
    private let searched: Locked<[ManifestContents.Likeness: Int]> = Locked([:])

    init(path: String, part: String?) throws {
        self.path = path
        try Files.makeFolder(path)
        manifest = try Manifest(in: path, part: part)
    }

    /// A file that it answers with is claimed for the row.
    func lookUp(_ target: SaveTarget) throws -> Standing {
        switch entries(for: target.identity.certainIDs).first {
        case nil: return .unknown
        case .failed: return .failed
        case .saved(let saved):
            guard let stamp = try? file(saved.name).stamp() else { return .unknown }
            if let check = saved.check, check.stamp != stamp { return .savedOnce(saved) }
            let isOurs = try claim(saved.name)
            return isOurs ? .saved(as: saved.name) : .unknown
        }
    }

    /// Whether a row that has just failed seems to have failed in an earlier run too.
    func mayHaveFailedBefore(_ target: SaveTarget) -> Bool {
        for case .failed in entries(for: target.identity.doubtfulIDs) { return true }
        return false
    }

    /// Reads a file whose stamp has changed, and claims it if its bytes have not.
    func reclaim(_ saved: SavedFile, for target: SaveTarget, checkpoint: Checkpoint) throws -> Bool {
        guard let content = saved.check?.content else { return false }
        guard try file(saved.name).hasContent(content, checkpoint: checkpoint) else { return false }
        guard try claim(saved.name) else { return false }
        // Only to spare the next run the reading.
        try? record(target, as: saved.name, content: content)
        return true
    }

    func store(_ picture: PictureFile, for target: SaveTarget) throws -> Stored {
        let content = Fingerprint(ofContent: picture.bytes)
        if target.identity.mayChange, let name = try claimEarlierCopy(of: picture, content: content, for: target) {
            try? record(target, as: name, content: content)
            return .found(as: name)
        }
        let name = try write(picture, for: target)
        try record(target, as: name, content: content)
        return .written(as: name)
    }

    func recordFailure(of target: SaveTarget, reason: String) {
        try? manifest.record(target, failedBecause: reason)
    }

    /// A local picture may have been saved from another place, under an older stamp, or by the first release.
    private func claimEarlierCopy(of picture: PictureFile, content: Fingerprint, for target: SaveTarget) throws
        -> String?
    {
        func claimIfCopy(_ name: String) throws -> Bool {
            guard isListed(name), file(name).holds(picture.bytes) else { return false }
            return try claim(name)
        }
        var likelyNames: [String] = []
        for case .saved(let saved) in entries(for: target.identity.doubtfulIDs) { likelyNames.append(saved.name) }
        for clashes in target.clashes...target.clashes + 1 {
            likelyNames.append(target.fileName(afterClashes: clashes, as: picture.format))
        }
        for name in likelyNames {
            let isOurs = try claimIfCopy(name)
            if isOurs { return name }
        }
        while let name = takeNextFile(with: ManifestContents.Likeness(stem: target.stem, content: content)) {
            let isOurs = try claimIfCopy(name)
            if isOurs { return name }
        }
        return nil
    }

    /// Each is given out once, or many equal rows would each go through all the files of the others.
    private func takeNextFile(with likeness: ManifestContents.Likeness) -> String? {
        guard let names = manifest.contents.localFiles[likeness] else { return nil }
        return searched.withLock { searched in
            let position = searched[likeness, default: 0]
            searched[likeness] = position + 1
            return names.dropFirst(position).first
        }
    }

    /// Returns the name that the file got.
    private func write(_ picture: PictureFile, for target: SaveTarget) throws -> String {
        let draft = try DraftFile(in: path, holding: picture.bytes)
        var clashes = target.clashes
        while true {
            let name = target.fileName(afterClashes: clashes, as: picture.format)
            clashes += 1
            if isListed(name), Files.exists(file(name).path) { continue }
            guard try claim(name) else { continue }
            let wasPublished = try draft.publish(as: name)
            // The same bytes under the same name are from a run that was killed before it could note them.
            if wasPublished || file(name).holds(picture.bytes) { return name }
        }
    }

    private func record(_ target: SaveTarget, as name: String, content: Fingerprint) throws {
        try manifest.record(target, savedAs: name, check: FileCheck(content: content, stamp: file(name).stamp()))
    }

    private func entries(for ids: [Fingerprint]) -> [ManifestContents.Entry] {
        ids.compactMap { manifest.contents.entries[$0] }
    }

    private func isListed(_ name: String) -> Bool {
        manifest.contents.owners[name] != nil
    }

    /// False if another row has this name.
    private func claim(_ name: String) throws -> Bool {
        try claimed.withLock { try $0.count(name) == 1 }
    }

    private func file(_ name: String) -> FileInFolder {
        FileInFolder(path: Files.join(path, name))
    }
}
