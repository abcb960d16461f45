import Foundation
import SlowServer

/// A download that works and holds no thread, for checks of code that is handed its operations.
///
/// Guarded by `phase` and `arrived`.
public final class GivenDownload: Operation, @unchecked Sendable {
    private enum Phase { case waiting, executing, finished }

    private let transfer: Transfer
    private let phase: Guarded<Phase> = Guarded(.waiting)
    private let arrived: Guarded<Photo?> = Guarded(nil)

    public init(_ transfer: Transfer) {
        self.transfer = transfer
    }

    public var photo: Photo? { arrived.value }
    public override var isAsynchronous: Bool { true }
    public override var isExecuting: Bool { phase.value == .executing }
    public override var isFinished: Bool { phase.value == .finished }

    public override func start() {
        move(to: .executing, announcing: ["isExecuting"])
        transfer.request { [self] photo in
            arrived.value = photo
            move(to: .finished, announcing: ["isExecuting", "isFinished"])
        }
    }

    public override func cancel() {
        super.cancel()
        transfer.hangUp()
    }

    private func move(to next: Phase, announcing keys: [String]) {
        for key in keys { willChangeValue(forKey: key) }
        phase.value = next
        for key in keys { didChangeValue(forKey: key) }
    }
}
