import Events
import Platform
import Requests
import ViewportKit

/// The pipeline's event stream, and what it adds up to. It is only for showing, so it decides nothing.
final class WorkLog {
    let events: EventStream
    private(set) var activity: Activity = Activity()
    private let observer: (OperationEvent) -> Void

    init(wakeUp: WakeUp, observer: @escaping (OperationEvent) -> Void) {
        events = EventStream(waking: wakeUp)
        self.observer = observer
    }

    func send(_ kind: OperationEvent.Kind) {
        events.send(OperationEvent(kind))
    }

    func catchUp() {
        for event in events.takeAll() {
            activity.record(event)
            observer(event)
        }
    }

    func noteLanded(byteCount: Int) {
        activity.landedByteCount = byteCount
    }

    func startAfresh() {
        catchUp()
        activity = Activity()
    }

    /// Tells which rows left the view and which came back. `state` is as it was before the scroll.
    func noteScroll(from before: [WorkKey], to after: [WorkKey], policy: Policy, state: (WorkKey) -> AttemptState) {
        guard before != after else { return }
        let staying = Set(before).intersection(after)
        for key in before where !staying.contains(key) {
            noteLeaving(key, in: state(key), policy: policy)
        }
        for key in after where !staying.contains(key) {
            if let number = state(key).attempt { send(.returned(RowAttempt(number: number, row: key.row))) }
        }
    }

    private func noteLeaving(_ key: WorkKey, in state: AttemptState, policy: Policy) {
        switch state {
        case .idle: break
        case .inLine where !policy.cancelsLeavers: break
        case .settling, .inLine:
            if key == WorkKey(row: key.row) { send(.skipped(key.row)) }
        case .onEarlyStep(let number), .onLastStep(let number):
            send(.leftView(RowAttempt(number: number, row: key.row), Self.consequence(under: policy)))
        }
    }

    private static func consequence(under policy: Policy) -> Consequence {
        switch policy {
        case .cancel, .blocking: .cancelled
        case .flag: .flagged
        case .keep: .goesOn
        }
    }
}
