import Catalog
import Containers
import Imaging
import Networking
import Platform
import Support

/// Turns a source into rows.
package struct ListReader: Sendable {
    package var options: ListOptions = ListOptions()
    /// Whoever fetches the pictures should use it too.
    package let shelf: Shelf
    let network: NetworkSettings
    let parquetChoices: ParquetChoices = ParquetChoices()
    let rowBlocks: RowBlocks = RowBlocks()

    package init(network: NetworkSettings = NetworkSettings()) {
        self.network = network
        shelf = Shelf(network: network)
    }

    /// Blocks until the source ends, delivering rows as they arrive. The rows before a fault are delivered too.
    package func read(_ source: Source, deliver: @escaping (ListEvent) throws -> Void) throws {
        try collectRows(labelled: source.label, deliver: deliver) { sink in
            switch source {
            case .standardInput:
                try sink.move(toListIn: .currentFolder)
                try read(ListInput(DescriptorSource(.standardInput)), from: nil, into: sink)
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

    func collectRows(
        labelled label: String, deliver: @escaping (ListEvent) throws -> Void, reading read: (RowSink) throws -> Void
    ) throws {
        let sink = RowSink(options: options) { event in
            guard case .fault(let failure) = event else { return try deliver(event) }
            try deliver(.fault(failure.about(label)))
        }
        do {
            try read(sink)
            try sink.finish()
            guard sink.count > 0 else { throw Failure("the list is empty") }
        } catch let failure as Failure {
            try sink.flush()
            throw failure.about(label)
        }
    }

    func read(path: String, into sink: RowSink) throws {
        if case .inside = ListPlace.currentFolder.locate(path) { return try sink.add(name: "", address: path) }
        let status = try? FileStatus(path: path)
        if status?.kind == .folder { return try Folder.read(path, by: self, into: sink) }
        // A pipe's own folder, such as /dev/fd, holds no pictures.
        let folder = status?.kind == .other ? nil : Files.folder(of: path)
        try sink.move(toListIn: .folder(folder ?? ""))
        try read(ListInput(DescriptorSource(Descriptor(path: path))), from: path, into: sink)
    }

    private func read(address: String, into sink: RowSink) throws {
        // Fetching it only to learn that it is a picture would be work on a row that may never be in view.
        let isNamedAsPicture = options.format == nil && ValueTraits(address).isPicture
        if let store = try Stores.store(of: address), !isNamedAsPicture || store.hasWildcard {
            try read(store, at: address, into: sink)
        } else if isNamedAsPicture || address.hasPrefix("data:") {
            try sink.add(name: "", address: address)
        } else {
            try read(fileAt: address, into: sink)
        }
    }

    func read(fileAt address: String, into sink: RowSink) throws {
        // A file of any other name may still turn out to be one, after a request for all of it.
        if Self.isNamedLikeContainer(address), try read(containerAt: address, into: sink) { return }
        let asked = try WebAddress(address)
        let web = try WebSource(asked, settings: network)
        let input = ListInput(web)
        // Only the first bytes tell where any redirects led.
        try input.fill()
        try sink.move(toListIn: .web(asked.isOfService ? asked : web.address))
        try read(input, from: address, into: sink, hangUp: web.hangUp)
    }

    /// `origin` is the path or address that the bytes came from, if they have one.
    func read(_ raw: ListInput, from origin: String?, into sink: RowSink, hangUp: () -> Void = {}) throws {
        raw.beforeWaiting = sink.flush
        try raw.sampleStart()
        let isPicture = Container.Kind(ofFileStarting: raw.pending) == nil && Self.isPicture(raw.pending, from: origin)
        if options.format == nil, isPicture {
            guard let origin else { throw Failure("a picture, not a list; give its path instead") }
            try sink.move(to: .currentFolder)
            try sink.add(name: "", address: origin)
            return
        }
        let unpacked = try raw.unpacked()
        guard let kind = Container.Kind(ofFileStarting: unpacked.pending) else {
            return try read(text: unpacked, into: sink)
        }
        hangUp()
        guard let origin, !Source(argument: origin).isPipe else {
            throw Failure("a \(kind.rawValue) file, which has to be read in parts; give its own path or address")
        }
        guard try read(containerAt: origin, into: sink) else { throw Failure.fileChanged }
    }

    private func read(text: ListInput, into sink: RowSink) throws {
        var input = try text.asUTF8(byteOrderMark: &sink.byteOrderMark)
        try OtherFiles.refuse(input.pending)
        if input.endsLinesWithCarriageReturns {
            sink.hadCarriageReturns = true
            input = try input.converted(by: CarriageReturnConversion(input))
        }
        let format = try ListFormats.choose(named: options.format, for: input.pending)
        try format.read(input, into: sink)
    }

    private static func isNamedLikeContainer(_ address: String) -> Bool {
        InnerAddress.isNamedLikeContainer(address) || address.withoutQuery.lowercased().hasSuffix(".xlsx")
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
