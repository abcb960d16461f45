import Bytes
import Foundation
import Packing
import Platform
import Support

/// One page, unpacked as far as anyone has needed. It may hold a hundred pictures, so the rows in view share it: each
/// waits for its own bytes, and the page stops coming when the last of them has left.
///
/// Guarded by `work`. The bytes before `filledCount` never change, so anyone may read those.
final class Page: @unchecked Sendable {
    private struct Progress {
        let unpacker: any PageUnpacker
        var unfetched: Range<Int>
        var unread: ArraySlice<UInt8> = []
        /// An unpacker that has thrown is in no state to be asked again.
        var isDamaged: Bool = false
    }

    /// Asked for beyond an estimate that has turned out short.
    private static let furtherBytes: Int = 65_536

    let header: PageHeader
    /// All of it is set aside at once, so that it never moves. The system gives it memory only as it is filled.
    private let content: UnsafeMutableRawBufferPointer
    private let filledCount: Locked<Int> = Locked(0)
    private let work: SharedWork<Progress>

    init(_ header: PageHeader, codec: Int) throws {
        self.header = header
        let unpacker = try PageCodec.makeUnpacker(header.isPacked ? codec : PageCodec.uncompressed.rawValue)
        work = SharedWork(Progress(unpacker: unpacker, unfetched: header.body))
        let task = "unpack a page of this Parquet file"
        try MemoryCap.require(header.unpackedSize, to: task)
        guard let memory = malloc(max(1, header.unpackedSize)) else { throw Failure.outOfMemory(to: task) }
        content = UnsafeMutableRawBufferPointer(start: memory, count: header.unpackedSize)
    }

    deinit {
        free(content.baseAddress)
    }

    var bytes: RawBytes { RawBytes(content) }

    /// Waits until so many bytes are here, and returns how many are. `likelyShare` is how much of the page the
    /// reader expects to need, from 0 to 1.
    func fill(upTo goal: Int, likelyShare: Double, through readAhead: inout ReadAhead, for reading: Reading) throws
        -> Int
    {
        let share = min(1, max(likelyShare, Double(goal) / Double(max(1, content.count))))
        let likelyEnd = likelyEnd(ofShare: share)
        func isFarEnough() -> Bool {
            let filled = filledCount.current
            if header.unpackedSize > Self.furtherBytes {
                reading.noteProgress(filled, Int(share * Double(content.count)))
            }
            return filled >= goal
        }
        try work.advance(until: isFarEnough, checkpoint: reading.checkpoint) { progress in
            guard try !unpackMore(&progress) else { return }
            let position = progress.unfetched.lowerBound
            let wanted = progress.unfetched.prefix(likelyEnd > position ? likelyEnd - position : Self.furtherBytes)
            let more = wanted.isEmpty ? [] : try readAhead.readSome(wanted, for: reading)
            guard !more.isEmpty else { throw Damage() }
            progress.unfetched = progress.unfetched.dropFirst(more.count)
            progress.unread = ArraySlice(progress.unread.isEmpty ? more : Array(progress.unread) + more)
        }
        return filledCount.current
    }

    /// Where in the file the bytes lie that are still needed for this share of the page, by estimate.
    func likelyRange(forShare share: Double) -> Range<Int> {
        let filledShare = Double(filledCount.current) / Double(max(1, content.count))
        let start = Int(filledShare * Double(header.body.count))
        return (header.body.lowerBound..<likelyEnd(ofShare: share)).dropFirst(start)
    }

    private func likelyEnd(ofShare share: Double) -> Int {
        let size = Int(min(1, share) * Double(header.body.count))
        return header.body.prefix(ReadAhead.endOfBlock(at: size)).upperBound
    }

    /// False if it needs more of the file first.
    private func unpackMore(_ progress: inout Progress) throws -> Bool {
        guard !progress.isDamaged else { throw Damage() }
        let filled = filledCount.current
        let levelsSize = header.levelsSize
        progress.isDamaged = true
        let step = try progress.unread.withUnsafeBytes { input in
            if filled < levelsSize {
                let levels = UnsafeMutableRawBufferPointer(rebasing: content[..<levelsSize])
                return try LibraryUnpacker(Copier()).unpack(input, into: levels, from: filled)
            }
            let values = UnsafeMutableRawBufferPointer(rebasing: content[levelsSize...])
            return try progress.unpacker.unpack(input, into: values, from: filled - levelsSize)
        }
        progress.isDamaged = false
        progress.unread = progress.unread.dropFirst(step.read)
        filledCount.withLock { $0 += step.written }
        return step != .nothing
    }
}
