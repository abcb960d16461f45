import Foundation
import Platform
import Support

/// Writes the event stream as a Chrome trace, which Perfetto opens. For one thread; the writing happens on another.
package final class TraceFile {
    /// About 32 KB.
    private static let batchLength: Int = 256

    private let path: String
    private let file: Descriptor
    private let start: Seconds = Uptime.now
    private let writer: DispatchQueue = DispatchQueue(label: "trace")
    private let failure: Locked<Failure?> = Locked(nil)
    private var open: OpenLanes = [:]
    private var unwritten: [TraceEntry] = []

    package init(path: String) throws {
        self.path = path
        do {
            file = try Descriptor(path: path, flags: O_WRONLY | O_CREAT | O_TRUNC)
        } catch {
            throw Failure(error).about(path)
        }
        // The array is written piece by piece, since a long trace should not have to fit in memory.
        write { try #"{"traceEvents":["# + Self.json(.processName) }
    }

    package func record(_ event: OperationEvent) {
        guard case .operation(let attempt, let stage, let change) = event.kind,
            let lane = open.apply(change, to: stage, of: attempt, at: event.time)
        else { return }
        switch change {
        case .enqueued: unwritten.append(TraceEntry(.begin, stage, of: attempt, after: event.time - start))
        case .ended: recordEnd(of: stage, in: lane, at: event.time)
        case .started, .progressed: break
        }
        if unwritten.count >= Self.batchLength { flush() }
    }

    /// Operations that have yet to report their end were cancelled by quitting.
    package func close() throws {
        for lane in open.values {
            for (stage, span) in lane.spans where span.ended == nil {
                record(OperationEvent(.operation(lane.attempt, stage, .ended(.cancelled))))
            }
        }
        flush()
        write { "\n]}\n" }
        writer.sync {}
        if let failure = failure.current { throw failure.about(path) }
    }

    private func recordEnd(of stage: Stage, in lane: Lane, at time: Seconds) {
        guard let span = lane.spans[stage] else { return }
        var entry = TraceEntry(.end, stage, of: lane.attempt, after: time - start)
        entry.details.outcome = span.outcome?.name
        switch stage {
        case .download: entry.details.bytes = lane.progress.received
        case .filter: entry.details.bytes = span.started == nil ? 0 : lane.progress.held
        }
        let waited = (span.started ?? time) - span.enqueued
        let waitedMicroseconds = (waited * 1_000_000).rounded()
        entry.details.waitedMilliseconds = waitedMicroseconds / 1000
        unwritten.append(entry)
    }

    private func flush() {
        let entries = unwritten
        unwritten = []
        write { try entries.map { try ",\n" + Self.json($0) }.joined() }
    }

    private func write(_ text: @escaping @Sendable () throws -> String) {
        writer.async { [file, failure] in
            do {
                try file.write(text())
            } catch {
                failure.withLock { $0 = Failure(error) }
            }
        }
    }

    private static func json(_ entry: TraceEntry) throws -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        return String(utf8: try encoder.encode(entry))
    }
}
