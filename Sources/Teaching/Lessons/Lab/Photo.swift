import Bytes
import Demo
import Events
import Imaging
import Networking
import Support

/// One photo on the lab's server: really fetched through libcurl, and really decoded.
final class Photo: Sendable {
    enum Filtering { case notRun, gotNothing, gotPicture }

    private struct State {
        var progress: DownloadProgress = DownloadProgress()
        var bytes: [UInt8] = []
        var transfer: Transfer?
        var completion: (@Sendable (Outcome) -> Void)?
        var outcome: Outcome?
        var filtering: Filtering = .notRun
    }

    private let row: Int
    private let name: String
    private let lab: Lab
    private let state: Locked<State> = Locked(State())

    init(_ row: Int, in lab: Lab, name: String = "photo") {
        self.row = row
        self.name = "\(name) \(row)"
        self.lab = lab
    }

    var hasEnded: Bool { state.current.outcome != nil }
    var fraction: Double { state.current.progress.fraction ?? 0 }
    var filtering: Filtering { state.current.filtering }

    /// Returns at once. `done` is called exactly once, even after a hang-up.
    func fetch(then done: @escaping Lab.Work) {
        let lane = lab.begin(name)
        let isStarted = state.withLock { state in
            guard state.outcome == nil, let address = try? WebAddress(lab.server.url(DemoSite.path(ofPhoto: row - 1)))
            else { return false }
            state.completion = { outcome in
                lane.report(.ended(outcome))
                done()
            }
            state.transfer = lab.transport.start(Request(address)) { self.take($0, lane: lane) }
            return true
        }
        guard !isStarted else { return }
        lane.report(.ended(.cancelled))
        done()
    }

    func fetchAndWait() {
        fetch {}
        _ = try? lab.wait { hasEnded }
    }

    func hangUp() {
        end(.cancelled, saying: "hung up at \(Format.percent(fraction))")
    }

    func filter() {
        let lane = lab.begin("filter \(row)", .filter)
        let bytes = state.withLock { $0.outcome == .finished ? $0.bytes : [] }
        guard var picture = try? Picture(decoding: bytes, toFit: nil) else {
            lab.log("the filter ran, and got no picture")
            lane.report(.ended(.failed("no picture")))
            state.withLock { $0.filtering = .gotNothing }
            return
        }
        Filter.sepia.apply(to: &picture.bitmap)
        lab.log("the filter made \(name) sepia, \(picture.info.size)")
        lane.report(.ended(.finished))
        state.withLock { $0.filtering = .gotPicture }
    }

    private func take(_ event: TransferEvent, lane: Reporter) {
        switch event {
        case .response(let response): state.withLock { $0.progress.total = response.length }
        case .body(let bytes):
            state.withLock { state in
                state.bytes += bytes
                state.progress.held = state.bytes.count
                state.progress.received = state.bytes.count
                lane.report(.progressed(state.progress))
            }
        case .heldUp: break
        case .finished: end(.finished, saying: "arrived")
        case .failed(let failure): end(.failed(failure.description), saying: failure.description)
        }
    }

    private func end(_ outcome: Outcome, saying words: String) {
        let completion = state.withLock { state in
            if state.outcome == nil { state.outcome = outcome }
            if let transfer = state.transfer.take() { lab.transport.cancel(transfer) }
            return state.completion.take()
        }
        guard let completion else { return }
        lab.log("\(name) \(words)")
        completion(outcome)
    }
}
