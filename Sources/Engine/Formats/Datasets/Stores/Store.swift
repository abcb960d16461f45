import Bytes
import Foundation
import Networking
import Support

/// A service that can list its files.
protocol Store {
    /// What the user named: a file, a folder, the start of some names, or a pattern.
    var path: String { get }

    func address(of path: String) -> String
    /// Calls `take` with each page of the paths in a folder, at any depth, that start like `prefix`.
    func list(prefix: String, network: NetworkSettings, take: ([String]) throws -> Void) throws
}

extension Store {
    var hasWildcard: Bool { path.contains("*") }
}

enum Stores {
    private static let largestPage: Int = 64_000_000

    /// Nil for a plain address.
    static func store(of address: String) throws -> (any Store)? {
        try BucketPath(address) ?? HubPath(address)
    }

    /// One page of a listing, and the link to the next.
    static func fetch(_ address: WebAddress, network: NetworkSettings) throws -> (bytes: [UInt8], next: String?) {
        let stream = try ByteStream(address, settings: network)
        let refusal = Failure("a page of the listing is over the limit of \(Format.bytes(largestPage))")
        let bytes = try stream.readToEnd(limit: largestPage, refusal: refusal, for: Reading {})
        return (bytes, stream.nextPage)
    }

    static let endless: Failure = Failure("the listing goes round in a circle")
}

extension ListReader {
    func read(_ store: any Store, at address: String, into sink: RowSink) throws {
        if store.hasWildcard {
            let prefix = String(store.path.prefix { $0 != "*" })
            guard try readFiles(of: store, prefix: prefix, into: sink) else { throw Failure("no file's name fits") }
            return
        }
        let path = store.path
        if path.isEmpty || path.hasSuffix("/") {
            guard try readFiles(of: store, prefix: path, into: sink) else { throw Failure("there are no files there") }
            return
        }
        // Someone who may read a file need not be allowed to list it, so that is tried first.
        let failure: Failure
        do {
            return try read(fileAt: address, into: sink)
        } catch let refusal as Failure where refusal.status.map((Status.noSuchFile + Status.denials).contains) == true {
            guard sink.count == 0 else { throw refusal }
            failure = refusal
        }
        for prefix in [path + "/", path] {
            if try readFiles(of: store, prefix: prefix, exceptFor: path, into: sink) { return }
        }
        throw failure
    }

    /// False if there are none.
    private func readFiles(of store: any Store, prefix: String, exceptFor refused: String? = nil, into sink: RowSink)
        throws -> Bool
    {
        let series = FileSeries(sink: sink) { try read(fileAt: $0, into: sink) }
        let folderLength = prefix.folderPart.utf8.count
        var hasFiles = false
        try store.list(prefix: prefix, network: network) { paths in
            if hasFiles { try sink.offerPause() }
            for path in paths where path != refused && (!store.hasWildcard || fnmatch(store.path, path, 0) == 0) {
                hasFiles = true
                try series.take(name: String(utf8: path.utf8.dropFirst(folderLength)), address: store.address(of: path))
            }
            try sink.flush()
        }
        if hasFiles { try series.finish() }
        return hasFiles
    }
}

extension String {
    /// Up to the last slash, and with it.
    var folderPart: String {
        guard let slash = utf8.lastIndex(of: UInt8(ascii: "/")) else { return "" }
        return String(utf8: utf8[...slash])
    }
}
