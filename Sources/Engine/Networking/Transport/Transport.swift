import Foundation
import Platform
import Support

/// Runs any number of transfers on one thread of its own, which starts with the first of them.
///
/// It follows redirects and keeps time, but never tries again: that is for whoever knows what has arrived already.
///
/// Guarded by `inbox`; everything else lives in a `TransferLoop` on that thread.
package final class Transport: @unchecked Sendable {
    private enum ThreadState {
        case unstarted
        case starting
        case running(MultiHandle)
        case stopped
    }

    private struct Inbox {
        var newTransfers: [Transfer] = []
        var thread: ThreadState = .unstarted

        /// Without this, a cancel would wait for the next packet or time-out.
        func wakeThread() {
            if case .running(let multi) = thread { multi.wakeUp() }
        }
    }

    package let settings: NetworkSettings
    private let inbox: Locked<Inbox> = Locked(Inbox())

    package init(settings: NetworkSettings) {
        self.settings = settings
    }

    /// The handler is called on the transport's thread.
    package func start(
        _ request: Request, allowsHeadStart: Bool = false, handler: @escaping @Sendable (TransferEvent) -> Void
    ) -> Transfer {
        let transfer = Transfer(request, allowsHeadStart: allowsHeadStart, handler: handler)
        inbox.withLock { inbox in
            inbox.newTransfers.append(transfer)
            if case .unstarted = inbox.thread {
                inbox.thread = .starting
                Thread.start("transfers") { self.run() }
            }
            inbox.wakeThread()
        }
        return transfer
    }

    /// Hangs up. An event that is already on its way may still be delivered.
    package func cancel(_ transfer: Transfer) {
        transfer.end()
        inbox.withLock { $0.wakeThread() }
    }

    /// Hangs up too, unless the server is far and the reply ends within a few round trips. Events go on until then,
    /// and a hang-up is told as `leftBehind`.
    package func letLand(_ transfer: Transfer) {
        transfer.setLanding(since: Uptime.now)
        inbox.withLock { $0.wakeThread() }
    }

    /// For one that was left to land, and is wanted again.
    package func takeBack(_ transfer: Transfer) {
        transfer.setLanding(since: nil)
    }

    /// For a handler that has been given a piece of the body: no more follows until `unpause`, and nothing times out.
    package func pause(_ transfer: Transfer) {
        transfer.setPaused(true)
    }

    package func unpause(_ transfer: Transfer) {
        transfer.setPaused(false)
        inbox.withLock { $0.wakeThread() }
    }

    /// Hangs up on everything and ends the thread, without waiting for that.
    package func stop() {
        inbox.withLock { inbox in
            inbox.wakeThread()
            inbox.thread = .stopped
        }
    }

    private func run() {
        let multi = MultiHandle(concurrency: settings.concurrency)
        let loop = TransferLoop(multi, settings: settings)
        inbox.withLock { inbox in
            if case .starting = inbox.thread { inbox.thread = .running(multi) }
        }
        while !isStopped {
            loop.turn(adding: takeNewTransfers())
        }
        loop.close()
    }

    private var isStopped: Bool {
        inbox.withLock { inbox in
            if case .stopped = inbox.thread { true } else { false }
        }
    }

    private func takeNewTransfers() -> [Transfer] {
        inbox.withLock { exchange(&$0.newTransfers, with: []) }
    }
}
