/// The way to call off something that was asked for.
package struct Subscription: Sendable {
    /// Completes the request with `CancellationError`, unless it is complete already.
    package let cancel: @Sendable () -> Void

    package init(cancel: @escaping @Sendable () -> Void) {
        self.cancel = cancel
    }
}
