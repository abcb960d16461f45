import Bytes
import Containers
import Networking
import Platform
import Support

extension ListReader {
    /// Reads a container that is in memory.
    package func read(container: Container, deliver: @escaping (ListEvent) throws -> Void) throws {
        try collectRows(labelled: "list", deliver: deliver) { try read(container, at: "/list", into: $0) }
    }

    /// False, with nothing read, if the file is no zip, tar or Parquet file.
    func read(containerAt origin: String, into sink: RowSink) throws -> Bool {
        let asked = try WebAddress.isWeb(origin) ? WebAddress(origin) : nil
        let location = asked == nil ? Self.location(ofPath: origin) : origin
        let countBefore = sink.count
        defer {
            let isOfFurtherUse = sink.count > countBefore && options.purpose != .listing
            if !isOfFurtherUse { shelf.forget(fileAt: location) }
        }
        let opened = try shelf.open(fileAt: location, for: shelf.listReading {}) {
            try sink.notice("the server does not support ranges, so the file is read from its start")
        }
        guard let container = opened.container else { return false }
        if let asked { try sink.move(toListIn: .web(asked.isOfService ? asked : opened.address ?? asked)) }
        try read(container, at: location, into: sink)
        return true
    }

    /// The same from whichever folder the file is named, so that its marks are found.
    private static func location(ofPath path: String) -> String {
        let absolute = Files.absolute(path)
        guard absolute.contains("/../"), let folder = Files.folder(of: absolute) else { return absolute }
        return Files.join(Files.resolved(folder), Files.name(of: absolute))
    }

    private func read(_ container: Container, at location: String, into sink: RowSink) throws {
        let reading = shelf.listReading {}
        switch container {
        case .parquet(let file):
            try ParquetList.read(file, at: location, by: self, into: sink)
        case .archive(let archive) where try Workbook.recognises(archive, for: reading):
            try Workbook(archive, for: reading).read(into: sink)
        case .archive where Workbook.otherEndings.contains(where: location.withoutQuery.lowercased().hasSuffix):
            throw Failure("a spreadsheet of a kind that cannot be read; save it as xlsx or CSV")
        case .archive(let archive):
            let list = ArchiveList(archive, at: location, sink: sink, reading: reading)
            guard let onlyFile = try list.readAll() else { return }
            // A list is often zipped alone.
            let content = try archive.open(onlyFile, for: reading)
            try read(ListInput(FlowSource(content.flow, for: reading)), from: nil, into: sink)
        }
    }
}

/// A member of an archive, as the bytes of a list.
final class FlowSource: ByteSource {
    private let flow: any ByteFlow
    private let reading: Reading

    init(_ flow: any ByteFlow, for reading: Reading) {
        self.flow = flow
        self.reading = reading
    }

    func read() throws -> [UInt8] { try flow.read(for: reading) }
    func isReady(by deadline: Seconds) -> Bool { true }
}
