import Catalog
import Platform
import Support

/// Gets rows that are not here yet, by the rule for pictures: one that is no longer wanted is cancelled.
/// For one thread.
package final class RowFetcher {
    package struct Arrival: Sendable {
        package let index: RowIndex
        package let result: Result<Row, Failure>
    }

    private let arrivals: Mailbox<Arrival>
    private var subscriptions: [RowIndex: Subscription] = [:]

    package init(wakeUp: WakeUp) {
        arrivals = Mailbox(waking: wakeUp)
    }

    /// Says which rows are wanted now, the most urgent first.
    package func fetch(_ wanted: [RowIndex], from source: any RowSource) {
        subscriptions.follow(wanted) { index in
            source.fetch(index..<index + 1) { [arrivals] result in
                switch result {
                case .success(let rows):
                    for row in rows { arrivals.send(Arrival(index: index, result: .success(row))) }
                case .failure(is CancellationError): break
                case .failure(let error): arrivals.send(Arrival(index: index, result: .failure(Failure(error))))
                }
            }
        }
    }

    /// A row may still arrive after its cancel. That does no harm, since an index always means the same row.
    package func takeArrivals() -> [Arrival] {
        let taken = arrivals.takeAll()
        for arrival in taken { subscriptions.removeValue(forKey: arrival.index)?.cancel() }
        return taken
    }
}
