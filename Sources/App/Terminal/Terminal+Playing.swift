import Graphics
import Platform
import Support

/// An animation gets only what the line has to spare.
extension Terminal {
    /// A key waits for the frame that is on its way, so one may keep the line busy for about a tenth of a second.
    private static let rationsPerFrame: Int = 3
    /// While other bytes are owed, there is no telling when they will be through.
    private static let retryInterval: Seconds = 0.03

    /// When this frame may be drawn. It may have passed. Nil if the line is too slow for it.
    package func time(forFrame frame: Rendition) -> Seconds? {
        guard let lineIsFree = nextFrameTime, !painter.owesPictures else { return Uptime.now + Self.retryInterval }
        guard let ration = pacer.pictureAllowance else { return lineIsFree }
        guard frame.bytesOnLine <= Self.rationsPerFrame * ration else { return nil }
        return max(lineIsFree, restTime, pacer.endOfPictureHold(at: Uptime.now) ?? 0)
    }
}

extension Rendition {
    fileprivate var bytesOnLine: Int {
        switch content {
        case .cells(let cells): cells.cost(at: options.display.colors)
        case .pixels(let art): art.bytes.count
        case .nothing: 0
        }
    }
}
