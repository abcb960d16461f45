import Bytes
import Graphics
import Platform
import Requests
import Support

/// Plays the large picture, if it is an animation. It is never more than one frame ahead. For the screen's thread.
package final class Player {
    /// Why an animation in view stands still.
    package enum Hindrance: Equatable {
        case slowLine
        case failure(Failure)
    }

    private enum State {
        case makingFrame
        case holding(Playback.Frame)
        case failed(Failure)
    }

    /// Frames are left out to keep time, but after a longer wait it goes on from where it was.
    private static let mostLateness: Seconds = 0.25

    /// What to draw in the still picture's place.
    package private(set) var frame: Rendition?
    package private(set) var hindrance: Hindrance?
    /// When to call `advance` again. Without an animation there is no such time.
    package private(set) var nextUpdate: Seconds?
    private let bytes: any Bytes
    private let wakeUp: WakeUp
    private let thread: WorkerThreads = WorkerThreads(name: "animation", limit: 1)
    private var playback: Playback?
    private var state: State = .makingFrame
    /// When the frame on screen has had its time.
    private var dueTime: Seconds?

    package init(bytes: any Bytes, wakeUp: WakeUp) {
        self.bytes = bytes
        self.wakeUp = wakeUp
    }

    /// Says which picture is in view, with its first frame. Any other is stopped.
    package func show(_ request: PictureRequest?, still: Rendition?) {
        let wanted = still?.info.isAnimated == true ? request : nil
        guard wanted != playback?.request else { return }
        playback?.callOff()
        playback = nil
        frame = nil
        dueTime = nil
        hindrance = nil
        nextUpdate = nil
        state = .makingFrame
        guard let wanted, let still else { return }
        playback = Playback(wanted, info: still.info, bytes: bytes, on: thread, wakeUp: wakeUp)
    }

    /// `timeOnLine` says when the terminal can take a frame, or with nil that its line is too slow for that one.
    package func advance(at now: Seconds, timeOnLine: (Rendition) -> Seconds?) {
        guard let playback else { return }
        switch playback.frames.takeAll().last {
        case .success(let next): state = .holding(next)
        case .failure(let failure): state = .failed(failure)
        case nil: break
        }

        nextUpdate = nil
        hindrance = nil
        if case .failed(let failure) = state { hindrance = .failure(failure) }
        guard case .holding(let next) = state else { return }
        guard let lineIsFree = timeOnLine(next.picture) else {
            hindrance = .slowLine
            return
        }
        let due = dueTime ?? now
        guard now >= max(due, lineIsFree) else {
            nextUpdate = max(due, lineIsFree)
            return
        }

        frame = next.picture
        state = .makingFrame
        let end = max(due, now - Self.mostLateness) + next.duration
        dueTime = max(end, now)
        playback.makeNextFrame(lateness: max(0, now - end))
    }

    package func stop() {
        show(nil, still: nil)
        thread.stop()
    }
}
