import Catalog
import Platform
import Support

/// A file that describes many of a folder's pictures.
struct FolderMetadata {
    private enum Kind {
        /// A record for each picture, with its path in `file_name`, as `datasets` has it.
        case table
        case coco
    }

    private static let tableNames: [String] = ["metadata.jsonl", "metadata.csv"]
    private static let cocoPrefixes: [String] = ["captions_", "instances_"]

    let path: String
    private let kind: Kind
    /// Where the names of its pictures start from.
    private let folder: String

    /// Those among a folder's own files, and COCO's `annotations/captions_val2017.json` for a folder `val2017`.
    static func all(for folder: String, among names: [String]) -> [FolderMetadata] {
        var found: [FolderMetadata] = []
        for name in names where name.hasSuffix("json") || tableNames.contains(name) {
            let isCOCO =
                name.hasSuffix("annotations.json") || name.hasSuffix("coco.json")
                || cocoPrefixes.contains(where: name.hasPrefix)
            guard isCOCO || tableNames.contains(name) else { continue }
            found.append(FolderMetadata(path: Files.join(folder, name), kind: isCOCO ? .coco : .table, folder: folder))
        }
        let whole = Files.resolved(folder)
        for prefix in cocoPrefixes {
            let path = Files.join(Files.folder(of: whole) ?? "", "annotations/\(prefix)\(Files.name(of: whole)).json")
            if Files.exists(path) { found.append(FolderMetadata(path: path, kind: .coco, folder: folder)) }
        }
        return found
    }

    func read(into annotations: Annotations) throws {
        switch kind {
        case .table: try readTable(into: annotations)
        case .coco: try readCOCO(into: annotations)
        }
    }

    private func readTable(into annotations: Annotations) throws {
        do {
            try readTable(urlField: "file_name", into: annotations)
        } catch is Failure {
            try readTable(urlField: nil, into: annotations)
        }
    }

    private func readTable(urlField: String?, into annotations: Annotations) throws {
        var reader = ListReader()
        reader.options.urlField = urlField
        let sink = RowSink(options: reader.options) { event in
            guard case .rows(let batch) = event else { return }
            for offset in 0..<batch.count {
                guard case .file(let path) = batch[offset].picture else { continue }
                annotations.add(batch.record(at: offset).withUnsafeBytes(batch.shape.fields), for: Files.absolute(path))
            }
        }
        // The records before a fault count.
        defer { try? sink.flush() }
        try reader.read(path: path, into: sink)
    }

    private func readCOCO(into annotations: Annotations) throws {
        let coco = COCO()
        let input = ListInput(DescriptorSource(try Files.openRegular(path).file))
        try coco.readDocument(from: JSONStream(input))
        for (id, name) in coco.fileNames {
            annotations.add(coco.fields(ofImage: id), for: Files.absolute(Files.join(folder, name)))
        }
    }
}
