import Catalog
import Imaging
import Platform
import Support

/// The pictures in a folder, in the order people expect. Hidden files are passed over.
struct Folder {
    /// Enough of a file to tell a picture's format by.
    private static let signatureSize: Int = 64

    private let sink: RowSink
    private let annotations: Annotations = Annotations(by: .absolutePath)
    /// Unless the names come from it, it is read after the rows, so that they do not wait.
    private var unreadMetadata: [FolderMetadata] = []
    private var namer: CompanionNamer
    /// In case there are no pictures.
    private var shards: [String] = []
    private var skippedFiles: Int = 0
    private var skippedFolders: Int = 0

    static func read(_ path: String, by reader: ListReader, into sink: RowSink) throws {
        var folder = Folder(sink: sink)
        try sink.begin(.companions, annotations: folder.annotations)
        try folder.visit(path, namePrefix: "")
        if sink.count == 0, !folder.shards.isEmpty {
            let series = FileSeries(sink: sink) { try reader.read(path: $0, into: sink) }
            for shard in folder.shards { try series.take(name: Files.name(of: shard), address: shard) }
            try series.finish()
        } else if let shard = folder.shards.first {
            try sink.flush()
            try sink.notice(
                "\(Format.count(folder.shards.count, "shard")) passed over, such as \(shard); name them to read them")
        }
        try sink.flush()
        if sink.options.wantsAllFields { try folder.readMetadata() }
        try folder.report()
    }

    private init(sink: RowSink) {
        self.sink = sink
        namer = CompanionNamer(wanted: sink.options.nameField)
    }

    private mutating func visit(_ folder: String, namePrefix: String) throws {
        let visible = try Files.entries(of: folder).filter { !$0.name.hasPrefix(".") }
        let entries = visible.sorted { String.naturallyPrecedes($0.name, $1.name) }
        let otherNames = entries.filter { !$0.isFolder && !$0.name.isNamedLikePicture }.map(\.name)
        let metadata = FolderMetadata.all(for: folder, among: otherNames)
        unreadMetadata += metadata
        if sink.options.nameField != nil { try readMetadata() }

        let others = Set(otherNames)
        var unused = others.subtracting(metadata.map { Files.name(of: $0.path) })
        for entry in entries {
            let path = Files.join(folder, entry.name)
            let name = namePrefix + entry.name
            if entry.isFolder {
                try meet(innerFolder: path, named: name)
            } else if entry.name.isNamedLikePicture || Self.startsLikePicture(path) {
                let beside = Self.companionNames(of: entry.name, among: others)
                unused.subtract([entry.name] + beside)
                try add(path, named: name, beside: beside.map { Files.join(folder, $0) })
            } else if InnerAddress.isNamedLikeContainer(entry.name) {
                unused.remove(entry.name)
                shards.append(path)
            }
        }
        skippedFiles += unused.count
    }

    private mutating func add(_ path: String, named name: String, beside companionPaths: [String]) throws {
        var companions = Companions()
        let needsFields = sink.options.wantsAllFields || sink.options.nameField != nil
        for companion in companionPaths where needsFields {
            let bytes = try? Files.openRegular(companion).file.read(at: 0, upTo: Companions.largestFile)
            let ending = String(companion.split(separator: ".").last ?? "")
            if !companions.add(bytes ?? [], ending: ending) { skippedFiles += 1 }
        }
        var chosenName: String?
        if sink.options.nameField != nil {
            chosenName = namer.name(among: companions.fields + annotations.fields(for: Files.absolute(path)))
        }
        try sink.add(name: chosenName ?? name, address: path, record: companions.record)
    }

    /// Both `a.txt` and `a.jpg.txt` describe `a.jpg`.
    private static func companionNames(of name: String, among others: Set<String>) -> [String] {
        guard !others.isEmpty else { return [] }
        let stems = [PictureFormat.stem(ofName: name), name].compactMap(\.self)
        return stems.flatMap { stem in Companions.endings.map { stem + "." + $0 } }.filter(others.contains)
    }

    /// The pictures are there without it, so a fault is only remarked on.
    private mutating func readMetadata() throws {
        for metadata in exchange(&unreadMetadata, with: []) {
            do {
                try metadata.read(into: annotations)
            } catch let failure as Failure {
                try sink.notice("\(metadata.path): \(failure)")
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
        if shards.isEmpty, let remark = namer.remark { try sink.notice(remark) }
    }

    private static func startsLikePicture(_ path: String) -> Bool {
        guard let start = try? Files.openRegular(path).file.read(upTo: signatureSize) else { return false }
        let format = try? PictureFormat(of: start)
        // A camera's raw file starts like a TIFF, and has an ending of its own.
        if format == .tiff { return !Files.name(of: path).contains(".") }
        return format != nil
    }
}
