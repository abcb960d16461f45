/// The way to call off something that was asked for.
package struct Subscription: Sendable {
    /// Completes the request with `CancellationError`, unless it is complete already.
    package let cancel: @Sendable () -> Void

    package init(cancel: @escaping @Sendable () -> Void) {
        self.cancel = cancel
    }
}

/// The second of two requests, which is made only once the first is complete, and may be cancelled before that.
package final class LaterSubscription: Sendable {
    private let state: Locked<(subscription: Subscription?, isCancelled: Bool)> = Locked((nil, false))

    package init() {}

    package func set(_ subscription: Subscription) {
        state.withLock { $0.subscription = subscription }
        if state.current.isCancelled { subscription.cancel() }
    }

    /// Cancels whichever of the two is under way.
    package func following(_ first: Subscription) -> Subscription {
        Subscription { [state] in
            state.withLock { $0.isCancelled = true }
            first.cancel()
            state.current.subscription?.cancel()
        }
    }
}

extension Dictionary where Value == Subscription {
    /// Cancels those that are not wanted any more, and subscribes to the new ones in the order given.
    package mutating func follow(_ wanted: [Key], subscribe: (Key) -> Subscription) {
        for key in Set(keys).subtracting(wanted) { removeValue(forKey: key)?.cancel() }
        for key in wanted where self[key] == nil { self[key] = subscribe(key) }
    }
}
