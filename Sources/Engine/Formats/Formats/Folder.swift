import Imaging
import Platform
import Support

/// The pictures in a folder, in the order people expect. Hidden files are passed over.
enum Folder {
    static func read(_ path: String, into sink: RowSink) throws {
        var skipped = (files: 0, folders: 0)
        func visit(_ folder: String, prefix: String) throws {
            for entry in try Files.entries(of: folder).sorted(by: { String.naturallyPrecedes($0.name, $1.name) })
            where !entry.name.hasPrefix(".") {
                let path = Files.join(folder, entry.name)
                if entry.isFolder, sink.options.isRecursive {
                    try sink.flush()
                    do { try visit(path, prefix: prefix + entry.name + "/") } catch let failure as Failure {
                        try sink.notice("\(path): \(failure)")
                    }
                } else if entry.isFolder {
                    skipped.folders += 1
                } else if PictureFormat.stem(ofName: entry.name) != nil || isPicture(path) {
                    try sink.add(name: prefix + entry.name, address: path)
                } else {
                    skipped.files += 1
                }
            }
        }
        try visit(path, prefix: "")
        guard sink.count > 0 else {
            throw Failure("no pictures in this folder" + (skipped.folders > 0 ? "; try --recursive" : ""))
        }
        if skipped.folders > 0 {
            try sink.notice("\(Format.count(skipped.folders, "folder")) passed over; see --recursive")
        }
        if skipped.files > 0 { try sink.notice("\(Format.count(skipped.files, "other file")) passed over") }
    }

    private static func isPicture(_ path: String) -> Bool {
        (try? PictureFormat(of: Files.openRegular(path).file.read(upTo: 64) ?? [])) != nil
    }
}
