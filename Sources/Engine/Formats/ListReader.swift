import Imaging
import Networking
import Platform
import Support

/// Turns a source into rows.
package struct ListReader: Sendable {
    private static let otherFiles: KeyValuePairs<String, String> = [
        "PK\u{3}\u{4}": "a zip archive or a spreadsheet; unpack it, or save it as CSV",
        "PAR1": "Parquet; convert it to CSV or JSON Lines",
        "SQLite format": "a database; export it as CSV", "BZh9": "packed with bzip2; pipe it through bzcat",
    ]

    package var network: NetworkSettings = NetworkSettings()
    package var options: ListOptions = ListOptions()

    package init() {}

    /// Blocks until the source ends, delivering rows as they arrive. The rows before a fault are delivered too.
    package func read(_ source: Source, deliver: @escaping (ListEvent) throws -> Void) throws {
        try read(labelled: source.label, deliver: deliver) { try read(source, into: $0) }
    }

    /// Reads a list that is in memory as if it came `chunk` bytes at a time.
    package func read(bytes: [UInt8], chunk: Int = 1 << 18, deliver: @escaping (ListEvent) throws -> Void) throws {
        try read(labelled: "list", deliver: deliver) {
            try read(ListInput(MemorySource(bytes, chunk: chunk)), pictureAt: nil, into: $0)
        }
    }

    private func read(
        labelled label: String, deliver: @escaping (ListEvent) throws -> Void, body: (RowSink) throws -> Void
    ) throws {
        let sink = RowSink(options: options, deliver: deliver)
        do {
            try body(sink)
            try sink.finish()
            guard sink.count > 0 else { throw Failure("the list is empty") }
        } catch let failure as Failure {
            try sink.flush()
            throw failure.about(label)
        }
    }

    private func read(_ source: Source, into sink: RowSink) throws {
        switch source {
        case .standardInput: try read(ListInput(DescriptorSource(.standardInput)), pictureAt: nil, into: sink)
        case .path(let path) where (try? FileStatus(path: path))?.kind == .folder: try Folder.read(path, into: sink)
        case .path(let path):
            // A pipe's own folder, such as /dev/fd, holds no pictures.
            if !source.maybeSlow { try sink.move(to: .folder(Files.folder(of: path) ?? "")) }
            try read(ListInput(DescriptorSource(Descriptor(path: path))), pictureAt: path, into: sink)
        // Fetching it only to learn that it is a picture would be work on a row that may never be in view.
        case .web(let text) where text.hasPrefix("data:") || (options.format == nil && Value(text).isPicture):
            try sink.add(name: "", address: text)
        case .web(let text):
            let web = try WebSource(WebAddress(text), settings: network)
            let input = ListInput(web)
            try input.fill()
            try sink.move(to: .web(web.address))
            try read(input, pictureAt: text, into: sink)
        }
    }

    private func read(_ raw: ListInput, pictureAt address: String?, into sink: RowSink) throws {
        raw.beforeWaiting = sink.flush
        try raw.sampleStart()
        let isNamedAsPicture =
            address.map { Value($0).isPicture } == true && raw.pending.find(text: "://") == nil
            && raw.pending.find("\0") != nil
        if options.format == nil, isNamedAsPicture || PictureFormat.isPicture(raw.pending) {
            guard let address else { throw Failure("a picture, not a list; give its path instead") }
            try sink.move(to: .folder(""))
            return try sink.add(name: "", address: address)
        }
        let input = try raw.unpacked().asUTF8(byteOrderMark: &sink.byteOrderMark)
        if let (_, kind) = Self.otherFiles.first(where: { input.pending.has($0.key) }) {
            throw Failure("not a list but \(kind)")
        }
        let format = ListFormats.all.first { format in
            options.format.map(format.names.contains) ?? format.recognises(input.pending)
        }
        guard let format else {
            throw Failure(
                "binary data or unknown XML, not a list; the formats for --list-format are \(ListFormats.names.joined(separator: ", "))"
            )
        }
        try format.read(input, into: sink)
    }
}
