/// How to tell that a saved file is still what was saved: by its stamp at a glance, or else by reading it.
struct FileCheck: Equatable, Sendable {
    let content: Fingerprint
    let stamp: Fingerprint
}

/// A file that an earlier run saved. A class, so that the rows that failed do not each keep room for one.
final class SavedFile: Sendable {
    let name: String
    /// The first release recorded none.
    let check: FileCheck?
    /// Which of the folder's manifests tells of it.
    fileprivate let manifestNumber: Int

    fileprivate init(name: String, check: FileCheck?, manifestNumber: Int) {
        self.manifestNumber = manifestNumber
        self.name = name
        self.check = check
    }
}

/// What the lines of a manifest add up to.
struct ManifestContents: Sendable {
    enum Entry: Sendable {
        case saved(SavedFile)
        case failed
    }

    /// Local pictures with the same stem and the same bytes are one picture, wherever they were found.
    struct Likeness: Hashable, Sendable {
        let stem: String
        let content: Fingerprint
    }

    /// By row id.
    private(set) var entries: [Fingerprint: Entry] = [:]
    /// The names of the files that local pictures were saved as.
    private(set) var localFiles: [Likeness: [String]] = [:]
    /// For each file's name, the id of the last row that had it.
    private(set) var owners: [String: Fingerprint] = [:]
}

extension ManifestContents {
    /// Takes a manifest's lines in order.
    struct Reading {
        private struct CheckLine {
            let id: Fingerprint
            let check: FileCheck
            let idWhenGone: Fingerprint?
            let stem: String

            init?(_ fields: [String]) {
                guard fields.count == 6, fields[0] == "check", let id = Fingerprint(digits: fields[1]),
                    let content = Fingerprint(digits: fields[2]), let stamp = Fingerprint(digits: fields[3])
                else { return nil }
                self.id = id
                check = FileCheck(content: content, stamp: stamp)
                idWhenGone = Fingerprint(digits: fields[4])
                stem = fields[5]
            }
        }

        private(set) var contents: ManifestContents = ManifestContents()
        private var lineBefore: CheckLine?
        private var manifestNumber: Int = 0

        mutating func beginManifest() {
            manifestNumber += 1
        }

        mutating func add(_ fields: [String]) {
            let checkLine = exchange(&lineBefore, with: CheckLine(fields))
            guard fields.count == 4, let id = Fingerprint(digits: fields[1]) else { return }
            let detail = fields[3]
            let isPath = detail.utf8.contains(UInt8(ascii: "/"))
            guard fields[0] == "saved", !isPath else {
                // Lines have no times, so a failure in another manifest may be older than the success.
                if case .saved(let file) = contents.entries[id], file.manifestNumber != manifestNumber { return }
                contents.entries[id] = .failed
                return
            }
            addSaved(as: detail, id: id, checkLine: checkLine?.id == id ? checkLine : nil)
        }

        private mutating func addSaved(as name: String, id: Fingerprint, checkLine: CheckLine?) {
            forgetUncheckedOwner(of: name)
            let entry = Entry.saved(SavedFile(name: name, check: checkLine?.check, manifestNumber: manifestNumber))
            contents.owners[name] = id
            contents.entries[id] = entry
            guard let checkLine, let idWhenGone = checkLine.idWhenGone else { return }
            contents.entries[idWhenGone] = entry
            let likeness = Likeness(stem: checkLine.stem, content: checkLine.check.content)
            contents.localFiles[likeness, default: []].append(name)
        }

        /// A file that was deleted may have left its name to another row. Without a check, nothing else would show it.
        private mutating func forgetUncheckedOwner(of name: String) {
            guard let owner = contents.owners[name], case .saved(let file) = contents.entries[owner] else { return }
            if file.name == name, file.check == nil { contents.entries[owner] = nil }
        }
    }
}
