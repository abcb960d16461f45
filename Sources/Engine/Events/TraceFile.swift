import Foundation
import Platform
import Support

/// Writes the event stream as a Chrome trace, which Perfetto opens. For one thread; the writing happens on another.
package final class TraceFile {
    private static let batchBytes: Int = 1 << 15

    private let path: String
    private let file: Descriptor
    private let start: Seconds = Uptime.now
    private let writer: DispatchQueue = DispatchQueue(label: "trace")
    private let failure: Locked<Failure?> = Locked(nil)
    private var open: [Int: Lane] = [:]
    private var unwritten: String =
        #"{"traceEvents":[{"ph":"M","pid":1,"name":"process_name","args":{"name":"inview"}}"#

    package init(path: String) throws {
        self.path = path
        do { file = try Descriptor(path: path, flags: O_WRONLY | O_CREAT | O_TRUNC) } catch {
            throw Failure(error).about(path)
        }
    }

    package func record(_ event: OperationEvent) {
        guard case .operation(let attempt, let stage, let change) = event.kind,
            var lane = open[attempt.number] ?? (change == .enqueued ? Lane(attempt: attempt, begun: event.time) : nil)
        else { return }
        lane.apply(change, to: stage, at: event.time)
        open[attempt.number] = lane.outcome == nil ? lane : nil
        if change == .enqueued { add("b", stage, of: attempt, at: event.time, details: "") }
        guard case .ended(let outcome) = change, let span = lane.spans[stage] else { return }
        let waited = Format.decimal(((span.started ?? event.time) - span.enqueued) * 1000, places: 3)
        let bytes = stage == .download ? lane.progress.received : span.started == nil ? 0 : lane.progress.held
        add(
            "e", stage, of: attempt, at: event.time,
            details: #","outcome":"\#(outcome.name)","bytes":\#(bytes),"waited_ms":\#(waited)"#)
    }

    /// Operations that have yet to report their end were cancelled by quitting.
    package func close() throws {
        for lane in open.values {
            for (stage, span) in lane.spans where span.ended == nil {
                record(OperationEvent(.operation(lane.attempt, stage, .ended(.cancelled))))
            }
        }
        unwritten += "\n]}\n"
        flush()
        writer.sync {}
        if let failure = failure.current { throw failure.about(path) }
    }

    private func add(_ phase: String, _ stage: Stage, of attempt: Attempt, at time: Seconds, details: String) {
        unwritten +=
            #",\#n{"ph":"\#(phase)","cat":"\#(stage)","name":"\#(stage)","id":\#(attempt.number),"pid":1,"tid":1,"#
        unwritten += #""ts":\#(Int((time - start) * 1e6)),"args":{"row":\#(attempt.row + 1)\#(details)}}"#
        if unwritten.utf8.count >= Self.batchBytes { flush() }
    }

    private func flush() {
        writer.async { [file, failure, unwritten] in
            do { try file.write(unwritten) } catch { failure.withLock { $0 = Failure(error) } }
        }
        unwritten = ""
    }
}
