import Platform
import Support

/// Bytes that can only be read in order, made seekable by a scratch file. They are read as far as anyone has asked.
package final class SpooledFile: SeekableFile {
    private struct Extent {
        var count: Int = 0
        var hasEnded: Bool = false
        /// It is told to whoever reads past the bytes before it.
        var failure: Failure?
        var discardedCount: Int = 0
    }

    /// Left on the disk for other programs.
    private static let reserve: Int = 256_000_000
    /// Unpacking so much takes about a second.
    private static let cheapBytes: Int = 256_000_000
    /// Each discard is a call to the file system.
    private static let discardStep: Int = 16_000_000

    package let version: String
    private let isSourceDear: Bool
    private let spool: Descriptor
    private let source: SharedWork<any ByteFlow>
    private let extent: Locked<Extent> = Locked(Extent())

    package init(_ flow: any ByteFlow, isDear: Bool, version: String) throws {
        do {
            spool = try Descriptor.scratchFile()
        } catch {
            throw Self.scratchFailure(Failure(error).description)
        }
        source = SharedWork(flow)
        isSourceDear = isDear
        self.version = version
    }

    package var scratchSize: Int { extent.withLock { $0.count - $0.discardedCount } }
    package var isDear: Bool { isSourceDear || extent.current.count > Self.cheapBytes }

    package func size(for reading: Reading) throws -> Int {
        try spool(past: .max, for: reading)
    }

    package func readSome(_ range: Range<Int>, for reading: Reading) throws -> [UInt8] {
        let count = try spool(past: range.lowerBound, for: reading)
        guard range.lowerBound >= extent.current.discardedCount else { throw Failure("it is too far back in the file") }
        let here = range.clamped(to: 0..<count)
        return try spool.read(at: here.lowerBound, upTo: min(here.count, DiskFile.largestRead))
    }

    /// For a reader that is the only one, and will not come back.
    package func discard(before offset: Int) {
        extent.withLock { extent in
            guard offset - extent.discardedCount > Self.discardStep else { return }
            spool.discard(extent.discardedCount..<offset)
            extent.discardedCount = offset
        }
    }

    /// Returns how many bytes there are by then.
    private func spool(past offset: Int, for reading: Reading) throws -> Int {
        func isFarEnough() -> Bool { extent.withLock { $0.count > offset || $0.hasEnded } }
        try source.advance(until: isFarEnough, checkpoint: reading.checkpoint) { flow in
            do {
                try append(flow.read(for: reading))
            } catch let failure as Failure {
                extent.withLock { extent in
                    extent.failure = failure
                    extent.hasEnded = true
                }
            }
        }
        let reached = extent.current
        if reached.count <= offset, let failure = reached.failure { throw failure }
        return reached.count
    }

    private func append(_ bytes: [UInt8]) throws {
        guard spool.freeSpace > Self.reserve else {
            throw Self.scratchFailure("the disk is at its limit of \(Format.bytes(Self.reserve)) free")
        }
        try spool.write(bytes)
        extent.withLock { extent in
            extent.count += bytes.count
            extent.hasEnded = bytes.isEmpty
        }
    }

    private static func scratchFailure(_ cause: String) -> Failure {
        Failure("no scratch file can be kept in \(Descriptor.scratchFolder): \(cause); see TMPDIR")
    }
}
