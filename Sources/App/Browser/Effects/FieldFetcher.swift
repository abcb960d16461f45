import Catalog
import Platform
import Support

/// Gets the fields of the row in the preview, where its list reads them on demand. Moving on cancels that.
final class FieldFetcher {
    private let arrivals: Mailbox<(index: RowIndex, fields: [Field])>
    private var wanted: (index: RowIndex, subscription: Subscription)?
    private var fetched: [Field]?

    init(wakeUp: WakeUp) {
        arrivals = Mailbox(waking: wakeUp)
    }

    /// Nil until they have come, and for a list that has them at hand.
    func fields(at index: RowIndex?, of source: any RowSource) -> [Field]? {
        if index != wanted?.index {
            wanted.take()?.subscription.cancel()
            fetched = nil
            if let index, source.isReadOnDemand { fetch(index, from: source) }
        }
        for arrival in arrivals.takeAll() where arrival.index == index { fetched = arrival.fields }
        return fetched
    }

    private func fetch(_ index: RowIndex, from source: any RowSource) {
        let subscription = source.fetchFields(at: index) { [arrivals] result in
            if case .success(let fields) = result { arrivals.send((index: index, fields: fields)) }
        }
        wanted = (index: index, subscription: subscription)
    }
}
