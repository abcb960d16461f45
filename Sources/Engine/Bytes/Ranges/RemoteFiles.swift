import Foundation
import Networking
import Platform
import Support

/// The parts of remote files that are here or on their way. Bytes belong to files and claims to rows: each stretch is
/// one transfer, for all who want any of it, until the last of them lets go.
///
/// Guarded by `condition`.
package final class RemoteFiles: @unchecked Sendable {
    private static let budget: Int = 48_000_000
    /// Enough to tell a file's kind, and all of a small one.
    private static let firstBytes: Int = 16_384
    /// A reader that guessed a little too far leaves less than this, and the next row is likely to want it.
    private static let shortRemainder: Int = 256_000

    private let transport: Transport
    private let condition: NSCondition = NSCondition()
    /// The least recently used first.
    private var stretches: [Stretch] = []
    private var isStopped: Bool = false

    package init(settings: NetworkSettings) {
        transport = Transport(settings: settings)
    }

    /// The file, and where its redirects led. If the server has no ranges, it is a `SpooledFile`.
    package func open(_ address: WebAddress, for reading: Reading) throws -> (file: any SeekableFile, at: WebAddress) {
        let file = RemoteFile(address, among: self)
        do {
            _ = try file.readSome(0..<Self.firstBytes, for: reading)
            return (file, file.facts.current.route.address)
        } catch let lack as RangeFetch.NoRanges {
            let stream = try ByteStream(address, settings: transport.settings)
            let spooled = try SpooledFile(stream, isDear: true, version: lack.version.text)
            _ = try spooled.readSome(0..<1, for: reading)
            return (spooled, stream.address)
        }
    }

    package func version(of address: WebAddress, for reading: Reading) throws -> String {
        let file = RemoteFile(address, among: self)
        do {
            _ = try file.readSome(0..<1, for: reading)
            return file.version
        } catch let lack as RangeFetch.NoRanges {
            return lack.version.text
        }
    }

    /// Hangs up. Whoever waits is cancelled.
    package func stop() {
        condition.withLock {
            isStopped = true
            for stretch in stretches { end(stretch, as: .failed(CancellationError())) }
            stretches = []
        }
        transport.stop()
    }

    func claim(_ range: Range<Int>, of file: RemoteFile, for reading: Reading) -> Claim {
        let claimed = condition.withLock { claimStretches(over: range, of: file, for: reading) }
        return Claim { self.release(claimed, for: reading) }
    }

    func readSome(_ range: Range<Int>, of file: RemoteFile, for reading: Reading) throws -> [UInt8] {
        let claimed = condition.withLock { claimStretches(over: range, of: file, for: reading) }
        defer { release(claimed, for: reading) }
        guard let stretch = claimed.first else { throw CancellationError() }
        while true {
            if let bytes = try condition.withLock({ try waitBriefly(for: range, in: stretch) }) { return bytes }
            try reading.checkpoint()
        }
    }

    /// Nil if the first of the bytes is still on its way.
    private func waitBriefly(for range: Range<Int>, in stretch: Stretch) throws -> [UInt8]? {
        if stretch.arrived.contains(range.lowerBound) {
            let here = range.clamped(to: stretch.arrived)
            return Array(stretch.bytes[here.lowerBound - stretch.start..<here.upperBound - stretch.start])
        }
        switch stretch.state {
        case .arriving: condition.waitUntilNextCheckpoint()
        case .stopped: return []
        case .failed(let error): throw error
        }
        return nil
    }

    /// In the file's order. A gap between those that there are becomes a new one.
    private func claimStretches(over range: Range<Int>, of file: RemoteFile, for reading: Reading) -> [Stretch] {
        guard !isStopped else { return [] }
        let old = stretches.filter { $0.file === file && $0.range.overlaps(range) }.sorted { $0.start < $1.start }
        var all: [Stretch] = []
        var next = range.lowerBound
        for stretch in old {
            if next < stretch.start { all.append(begin(next..<stretch.start, of: file, for: reading)) }
            all.append(stretch)
            next = stretch.range.upperBound
        }
        if next < range.upperBound { all.append(begin(next..<range.upperBound, of: file, for: reading)) }

        for stretch in all { stretch.claimCount += 1 }
        stretches.removeAll { stretch in old.contains { $0 === stretch } }
        stretches += all
        return all
    }

    /// Where a cancel arrives.
    private func release(_ claimed: [Stretch], for reading: Reading) {
        let wasCancelled = (try? reading.checkpoint()) == nil
        condition.withLock {
            for stretch in claimed {
                stretch.claimCount -= 1
                let mayLand = !wasCancelled && stretch.fetch.missing.count <= Self.shortRemainder
                if stretch.claimCount == 0, !mayLand { end(stretch, as: .stopped) }
            }
        }
    }

    // MARK: Transfers

    private func begin(_ range: Range<Int>, of file: RemoteFile, for reading: Reading) -> Stretch {
        let stretch = Stretch(range, of: file, for: reading)
        send(stretch.fetch.firstRequest, for: stretch)
        return stretch
    }

    private func send(_ request: Request, for stretch: Stretch) {
        hangUp(stretch)
        let number = stretch.requestCount
        let transfer = transport.start(request) { [self] event in
            condition.withLock {
                if stretch.requestCount == number { take(event, for: stretch) }
            }
            if case .body(let bytes) = event { stretch.reading.countArrival(bytes.count) }
        }
        stretch.state = .arriving(transfer)
    }

    private func take(_ event: TransferEvent, for stretch: Stretch) {
        switch stretch.file.facts.withLock({ stretch.fetch.take(event, about: &$0) }) {
        case .wait: break
        case .append(let bytes):
            stretch.bytes.reserveCapacity(stretch.range.count)
            stretch.bytes += bytes
            condition.broadcast()
        case .send(let request): send(request, for: stretch)
        case .finish: end(stretch, as: .stopped)
        case .fail(let error): end(stretch, as: .failed(error))
        }
    }

    private func hangUp(_ stretch: Stretch) {
        if case .arriving(let transfer?) = stretch.state { transport.cancel(transfer) }
        stretch.requestCount += 1
    }

    /// Its bytes are kept for whoever comes next, and the oldest go to make room.
    private func end(_ stretch: Stretch, as state: Stretch.State) {
        guard stretch.isArriving else { return }
        hangUp(stretch)
        stretch.state = state
        if !stretch.fetch.missing.isEmpty { stretch.bytes = stretch.bytes.withUnsafeBufferPointer { Array($0) } }
        condition.broadcast()

        var excess = stretches.reduce(0) { $0 + $1.cost } - Self.budget
        stretches.removeAll { old in
            guard excess > 0, old.claimCount == 0, !old.isArriving else { return false }
            excess -= old.cost
            return true
        }
    }
}
