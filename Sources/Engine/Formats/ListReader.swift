import Imaging
import Networking
import Platform
import Support

/// Turns a source into rows.
package struct ListReader: Sendable {
    package var network: NetworkSettings = NetworkSettings()
    package var options: ListOptions = ListOptions()

    package init() {}

    /// Blocks until the source ends, delivering rows as they arrive. The rows before a fault are delivered too.
    package func read(_ source: Source, deliver: @escaping (ListEvent) throws -> Void) throws {
        try collectRows(labelled: source.label, deliver: deliver) { sink in
            switch source {
            case .standardInput: try read(ListInput(DescriptorSource(.standardInput)), from: nil, into: sink)
            case .path(let path): try read(path: path, into: sink)
            case .web(let address): try read(address: address, into: sink)
            }
        }
    }

    /// Reads a list that is in memory as if it came `chunk` bytes at a time.
    package func read(bytes: [UInt8], chunk: Int = 1 << 18, deliver: @escaping (ListEvent) throws -> Void) throws {
        try collectRows(labelled: "list", deliver: deliver) { sink in
            try read(ListInput(MemorySource(bytes, chunk: chunk)), from: nil, into: sink)
        }
    }

    private func collectRows(
        labelled label: String, deliver: @escaping (ListEvent) throws -> Void, reading read: (RowSink) throws -> Void
    ) throws {
        let sink = RowSink(options: options, deliver: deliver)
        do {
            try read(sink)
            try sink.finish()
            guard sink.count > 0 else { throw Failure("the list is empty") }
        } catch let failure as Failure {
            try sink.flush()
            throw failure.about(label)
        }
    }

    private func read(path: String, into sink: RowSink) throws {
        let status = try? FileStatus(path: path)
        if status?.kind == .folder {
            try Folder.read(path, into: sink)
            return
        }
        // A pipe's own folder, such as /dev/fd, holds no pictures.
        if status?.kind != .other {
            try sink.move(to: .folder(Files.folder(of: path) ?? ""))
        }
        try read(ListInput(DescriptorSource(Descriptor(path: path))), from: path, into: sink)
    }

    private func read(address: String, into sink: RowSink) throws {
        // Fetching it only to learn that it is a picture would be work on a row that may never be in view.
        let isNamedAsPicture = options.format == nil && ValueTraits(address).isPicture
        if isNamedAsPicture || address.hasPrefix("data:") {
            try sink.add(name: "", address: address)
            return
        }
        let web = try WebSource(WebAddress(address), settings: network)
        let input = ListInput(web)
        // Only the first bytes tell where any redirects led.
        try input.fill()
        try sink.move(to: .web(web.address))
        try read(input, from: address, into: sink)
    }

    /// `origin` is the path or address that the bytes came from, if they have one.
    private func read(_ raw: ListInput, from origin: String?, into sink: RowSink) throws {
        raw.beforeWaiting = sink.flush
        try raw.sampleStart()
        if options.format == nil, Self.isPicture(raw.pending, from: origin) {
            guard let origin else { throw Failure("a picture, not a list; give its path instead") }
            try sink.move(to: .currentFolder)
            try sink.add(name: "", address: origin)
            return
        }

        var input = try raw.unpacked().asUTF8(byteOrderMark: &sink.byteOrderMark)
        try OtherFiles.refuse(input.pending)
        if input.endsLinesWithCarriageReturns {
            sink.hadCarriageReturns = true
            input = try input.converted(by: CarriageReturnConversion(input))
        }
        let format = try ListFormats.choose(named: options.format, for: input.pending)
        try format.read(input, into: sink)
    }

    /// Binary data with a picture's name counts too: its row can then say what is wrong with it.
    private static func isPicture(_ start: RawBytes, from origin: String?) -> Bool {
        if PictureFormat.isPicture(start) { return true }
        guard let origin, ValueTraits(origin).isPicture else { return false }
        let isBinary = start.find("\0") != nil
        let hasAddresses = start.find(text: "://") != nil
        return isBinary && !hasAddresses
    }
}
