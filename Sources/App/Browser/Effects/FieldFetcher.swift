import BrowserModel
import Catalog
import Platform
import Support

/// Gets the fields that are on screen, where their list reads them on demand. Moving on cancels that.
final class FieldFetcher {
    private let arrivals: Mailbox<(request: FieldRequest, result: Result<[Field], Failure>)>
    private var subscriptions: [FieldRequest: Subscription] = [:]

    init(wakeUp: WakeUp) {
        arrivals = Mailbox(waking: wakeUp)
    }

    /// Says which are wanted now, the most urgent first.
    func fetch(_ wanted: [FieldRequest], from source: any RowSource) {
        subscriptions.follow(wanted) { request in
            source.fetchFields(request.wanted, at: request.row) { [arrivals] result in
                if case .failure(is CancellationError) = result { return }
                arrivals.send((request: request, result: result.mapError(Failure.init)))
            }
        }
    }

    func takeEvents() -> [BrowserEvent] {
        let taken = arrivals.takeAll()
        for arrival in taken { subscriptions[arrival.request] = nil }
        return taken.map { .fieldsFetched($0.request, $0.result) }
    }
}
