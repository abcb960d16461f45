import Catalog
import Platform
import Support

/// Makes one list of the files of a bucket, a repository or a folder, as their names come in. A picture is a row, and a
/// shard gives its own rows. Lists of text are read only if there is nothing else.
final class FileSeries {
    private typealias File = (name: String, address: String)

    private static let listEndings: [String] = [".csv", ".tsv", ".jsonl", ".ndjson", ".xlsx"]
    /// Each costs a few requests, and a dataset may have thousands.
    private static let shardsBetweenPauses: Int = 16

    private let sink: RowSink
    private let readFile: (_ address: String) throws -> Void
    private let rowsBefore: Int
    /// img2dataset writes `00000.parquet` beside `00000.tar`, about the same rows. So one waits for the next name.
    private var heldParquet: File?
    private var lists: [File] = []
    private var isAmongPictures: Bool = false
    private var shardCount: Int = 0
    private var otherCount: Int = 0

    init(sink: RowSink, readFile: @escaping (_ address: String) throws -> Void) {
        self.sink = sink
        self.readFile = readFile
        rowsBefore = sink.count
    }

    func take(name: String, address: String) throws {
        if let parquet = heldParquet.take() {
            if name == parquet.name.dropLast("parquet".count) + "tar" {
                otherCount += 1
            } else {
                try read(parquet)
            }
        }
        if name.hasSuffix("/") || Files.name(of: name).hasPrefix(".") { return }
        if name.isNamedLikePicture {
            try addPicture((name, address))
        } else if name.hasSuffix(".parquet") {
            heldParquet = (name, address)
        } else if InnerAddress.isNamedLikeContainer(name) {
            try read((name, address))
        } else {
            otherCount += 1
            let isList = Self.listEndings.contains { name.lowercased().contains($0) }
            if isList, sink.count == rowsBefore { lists.append((name, address)) }
        }
    }

    func finish() throws {
        if let parquet = heldParquet.take() { try read(parquet) }
        if sink.count == rowsBefore {
            otherCount -= lists.count
            for list in lists { try read(list) }
        }
        guard sink.count > rowsBefore else {
            throw Failure(
                "no pictures there, and no file that lists any, among \(Format.count(otherCount + shardCount, "file"))")
        }
        try sink.flush()
        if otherCount > 0 { try sink.notice("\(Format.count(otherCount, "other file")) passed over") }
    }

    private func addPicture(_ file: File) throws {
        if !exchange(&isAmongPictures, with: true) { try sink.begin(.noRecords) }
        try sink.add(name: file.name, address: file.address)
    }

    /// One that is broken is told of, and the others still are read.
    private func read(_ file: File) throws {
        isAmongPictures = false
        try sink.begin(.noRecords)
        if shardCount > 0, shardCount.isMultiple(of: Self.shardsBetweenPauses) { try sink.offerPause() }
        shardCount += 1
        do {
            try readFile(file.address)
        } catch let failure as Failure {
            try sink.fault(failure.about(file.name))
        }
    }
}
