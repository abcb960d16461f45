import Foundation
import Harness

/// A probe that is ready when Apple's documentation says so, and whose queue wins any race to start it.
///
/// Linux never starts an operation because a dependency was removed, so a plain probe would hide that mistake.
final class EagerProbe: Probe, @unchecked Sendable {
    override var isReady: Bool { isCancelled || dependencies.allSatisfy(\.isFinished) }

    override func removeDependency(_ operation: Operation) {
        super.removeDependency(operation)
        guard isReady, !isCancelled else { return }
        try? waitUntil("its queue starts it") { hasRun }
    }
}
