import Bytes
import Demo
import Events
import Imaging
import Networking
import Support

/// One photo on the lab's server: really fetched through libcurl, and really decoded.
final class Photo: Sendable {
    private struct State {
        var progress: DownloadProgress = DownloadProgress()
        var bytes: [UInt8] = []
        var transfer: Transfer?
        var completion: (@Sendable (Outcome) -> Void)?
        var outcome: Outcome?
        var filterGotPicture: Bool?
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
    /// Nil if the filter has not run.
    var filterGotPicture: Bool? { state.current.filterGotPicture }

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
        var picture = try? Picture(decoding: state.withLock { $0.outcome == .finished ? $0.bytes : [] }, toFit: nil)
        if var bitmap = picture?.bitmap {
            Filter.sepia.apply(to: &bitmap)
            picture?.bitmap = bitmap
        }
        lab.log(
            picture.map { "the filter made \(name) sepia, \($0.info.size)" } ?? "the filter ran, and got no picture")
        lane.report(.ended(picture == nil ? .failed("no picture") : .finished))
        state.withLock { $0.filterGotPicture = picture != nil }
    }

    private func take(_ event: TransferEvent, lane: Reporter) {
        switch event {
        case .response(let response): state.withLock { $0.progress.total = response.length }
        case .body(let bytes):
            state.withLock { state in
                state.bytes += bytes
                (state.progress.held, state.progress.received) = (state.bytes.count, state.bytes.count)
                lane.report(.progressed(state.progress))
            }
        case .heldUp: break
        case .finished: end(.finished, saying: "arrived")
        case .failed(let failure): end(.failed(failure.description), saying: failure.description)
        }
    }

    private func end(_ outcome: Outcome, saying words: String) {
        let completion = state.withLock { state in
            state.outcome = state.outcome ?? outcome
            state.transfer.take().map(lab.transport.cancel)
            return state.completion.take()
        }
        if completion != nil { lab.log("\(name) \(words)") }
        completion?(outcome)
    }
}
