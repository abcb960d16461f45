import Imaging
import Platform
import Support

/// The pictures in a folder, in the order people expect. Hidden files are passed over.
struct Folder {
    /// Enough of a file to tell a picture's format by.
    private static let signatureSize: Int = 64

    private let sink: RowSink
    private var skippedFiles: Int = 0
    private var skippedFolders: Int = 0

    static func read(_ path: String, into sink: RowSink) throws {
        var folder = Folder(sink: sink)
        try folder.visit(path, namePrefix: "")
        try folder.report()
    }

    private init(sink: RowSink) {
        self.sink = sink
    }

    private mutating func visit(_ folder: String, namePrefix: String) throws {
        let entries = try Files.entries(of: folder).sorted { String.naturallyPrecedes($0.name, $1.name) }
        for entry in entries where !entry.name.hasPrefix(".") {
            let path = Files.join(folder, entry.name)
            let name = namePrefix + entry.name
            if entry.isFolder {
                try meet(innerFolder: path, named: name)
            } else if entry.name.isNamedLikePicture || Self.startsLikePicture(path) {
                try sink.add(name: name, address: path)
            } else {
                skippedFiles += 1
            }
        }
    }

    /// One that cannot be read is remarked on, and the others still are read.
    private mutating func meet(innerFolder path: String, named name: String) throws {
        guard sink.options.isRecursive else {
            skippedFolders += 1
            return
        }
        try sink.flush()
        do {
            try visit(path, namePrefix: name + "/")
        } catch let failure as Failure {
            try sink.notice("\(path): \(failure)")
        }
    }

    private func report() throws {
        guard sink.count > 0 else {
            let advice = skippedFolders > 0 ? "; try --recursive" : ""
            throw Failure("no pictures in this folder" + advice)
        }
        if skippedFolders > 0 {
            try sink.notice("\(Format.count(skippedFolders, "folder")) passed over; see --recursive")
        }
        if skippedFiles > 0 {
            try sink.notice("\(Format.count(skippedFiles, "other file")) passed over")
        }
    }

    private static func startsLikePicture(_ path: String) -> Bool {
        guard let start = try? Files.openRegular(path).file.read(upTo: signatureSize) else { return false }
        let format = try? PictureFormat(of: start)
        return format != nil
    }
}
