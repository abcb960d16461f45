import Networking
import Platform
import Support

/// Turns a source into rows.
package struct ListReader: Sendable {
    package var network: NetworkSettings = NetworkSettings()

    package init() {}

    /// Blocks until the source ends, delivering rows as they arrive. The rows before a fault are delivered too.
    package func read(_ source: Source, deliver: @escaping (ListEvent) throws -> Void) throws {
        let sink = RowSink(place: .folder(""), deliver: deliver)
        do {
            try read(source, into: sink)
            try sink.flush()
            guard sink.count > 0 else { throw Failure("the list is empty") }
        } catch let failure as Failure {
            try sink.flush()
            throw failure.about(source.label)
        }
    }

    private func read(_ source: Source, into sink: RowSink) throws {
        switch source {
        case .standardInput: try read(ListInput(DescriptorSource(.standardInput)), into: sink)
        case .path(let path):
            sink.place = .folder(Files.folder(of: path) ?? "")
            try read(ListInput(DescriptorSource(Descriptor(path: path))), into: sink)
        case .web(let text):
            let web = try WebSource(WebAddress(text), settings: network)
            let input = ListInput(web)
            try input.fill()
            sink.place = .web(web.address)
            try read(input, into: sink)
        }
    }

    private func read(_ input: ListInput, into sink: RowSink) throws {
        input.beforeWaiting = sink.flush
        try input.sample(until: { $0.count > 1000 }, willDo: { $0.find("\n") != nil && !$0.has("<") })
        try (XMLScanner.rootName(of: input.pending) == "plist" ? PropertyList.read : TextList.read)(input, sink)
    }
}
