import Bytes
import Catalog
import Platform
import Support

/// Asks, without waiting, which version of a remote file its pictures are from. `a.parquet#image:41` is only a place,
/// and means another picture once the file has been replaced.
final class ContainerVersions: Sendable {
    enum Answer: Equatable {
        case notNeeded
        case awaited
        case known(String)
    }

    /// Of a file that cannot be reached. Its rows that were saved count as there, and the others fail in their turn.
    static let gone: String = "gone"

    private let containers: (any PictureContainers)?
    private let wakeUp: WakeUp
    private let thread: WorkerThreads = WorkerThreads(name: "versions", limit: 1)
    private let answers: Locked<[String: Answer]> = Locked([:])

    init(containers: (any PictureContainers)?, wakeUp: WakeUp) {
        self.containers = containers
        self.wakeUp = wakeUp
    }

    /// The wake-up rings when an awaited one is known.
    func answer(for picture: PictureRef) -> Answer {
        guard case .inside(let address) = picture, !address.isLocal, let containers else { return .notNeeded }
        let location = address.container
        if let earlier = answers.withLock({ $0[location] }) { return earlier }
        answers.withLock { $0[location] = .awaited }
        thread.run { [answers, wakeUp] in
            let version = (try? containers.version(ofRemoteFile: location)) ?? Self.gone
            answers.withLock { $0[location] = .known(version) }
            wakeUp.ring()
        }
        return .awaited
    }
}
