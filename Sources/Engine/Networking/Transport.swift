import CCurl
import Foundation
import Support

/// Runs any number of transfers on one thread of its own, which starts with the first of them.
///
/// Guarded by `inbox`; everything else lives in a `TransferLoop` on that thread.
package final class Transport: @unchecked Sendable {
    private struct Inbox {
        var newTransfers: [Transfer] = []
        var multi: UnsafeMutableRawPointer?
        var hasThread: Bool = false
        var isStopping: Bool = false
    }

    private static let libraryIsReady: Void = global_init()

    package let settings: NetworkSettings
    private let inbox: Locked<Inbox> = Locked(Inbox())

    package init(settings: NetworkSettings) {
        self.settings = settings
    }

    /// The handler is called on the transport's thread.
    package func start(_ request: Request, handler: @escaping @Sendable (TransferEvent) -> Void) -> Transfer {
        let transfer = Transfer(request, handler: handler)
        tellThread { inbox in
            inbox.newTransfers.append(transfer)
            if !inbox.hasThread { Thread.start("transfers") { self.run() } }
            inbox.hasThread = true
        }
        return transfer
    }

    /// Hangs up. An event that is already on its way may still be delivered.
    package func cancel(_ transfer: Transfer) {
        transfer.forgetHandler()
        tellThread { _ in }
    }

    /// Hangs up on everything and ends the thread, without waiting for that.
    package func stop() {
        tellThread { $0.isStopping = true }
    }

    private func tellThread(_ change: (inout Inbox) -> Void) {
        inbox.withLock { inbox in
            change(&inbox)
            // Without this, a cancel would wait for the next packet or time-out.
            if let multi = inbox.multi { curl_multi_wakeup(multi) }
        }
    }

    private func run() {
        Self.libraryIsReady
        let loop = TransferLoop(settings: settings)
        inbox.withLock { $0.multi = loop.multi }
        while let transfers = takeNewTransfers() { loop.turn(adding: transfers) }
        loop.close()
    }

    private func takeNewTransfers() -> [Transfer]? {
        inbox.withLock { inbox in
            defer { inbox.newTransfers = [] }
            guard inbox.isStopping else { return inbox.newTransfers }
            inbox.multi = nil
            return nil
        }
    }
}
