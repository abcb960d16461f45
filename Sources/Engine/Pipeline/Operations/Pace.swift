import Bytes
import Support

/// How a download is getting on.
package enum Pace: Sendable {
    /// It waits in its queue, or has only just started.
    case unproven
    /// It has been going for a while, and uses its place well.
    case steady
    /// Bytes arrive, but so few that the line must have room for more.
    case dripping
    /// Nothing arrives: the server is silent, or has asked for a wait.
    case heldUp

    package var isStalled: Bool { self == .dripping || self == .heldUp }
}

/// Judges the pace of a download that has started, by when it last made a stride.
package struct PaceMeter: Sendable {
    /// As long as a silent server is given.
    package static let patience: Seconds = 1
    /// Six downloads that each make less in a second leave most of even a slow line unused.
    private static let stride: Int = 16_000
    /// Time for a distant server to connect, think and get up to speed.
    private static let trial: Seconds = 2

    private(set) var rate: RateMeter = RateMeter()
    private let startedAt: Seconds
    private var lastStrideAt: Seconds
    private var heldAtLastStride: Int = 0
    private var isHeldUp: Bool = false

    init(startedAt: Seconds) {
        self.startedAt = startedAt
        lastStrideAt = startedAt
    }

    mutating func record(_ progress: DownloadProgress, at time: Seconds) {
        isHeldUp = progress.holdUp != nil
        rate.record(received: progress.received, at: time)
        // A retry may start again from nothing.
        heldAtLastStride = min(heldAtLastStride, progress.held)
        guard progress.held - heldAtLastStride >= Self.stride else { return }
        heldAtLastStride = progress.held
        lastStrideAt = time
    }

    func pace(at time: Seconds) -> Pace {
        if isHeldUp { return .heldUp }
        if time - startedAt < Self.patience { return .unproven }
        return time - lastStrideAt < Self.patience ? .steady : .dripping
    }

    func isOnTrial(at time: Seconds) -> Bool { time - startedAt < Self.trial }
}
