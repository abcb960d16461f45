import Bytes
import Graphics
import Imaging
import Platform
import Requests
import Support

/// Makes the frames of one animation, off the screen's thread, each only when it is asked for.
/// Calling it off hangs up on its download, and stops its frame at the next checkpoint.
///
/// `animation` belongs to `thread`.
final class Playback: @unchecked Sendable {
    struct Frame: Sendable {
        let picture: Rendition
        let duration: Seconds
    }

    let request: PictureRequest
    let frames: Mailbox<Result<Frame, Failure>>
    private let thread: WorkerThreads
    private let checkpoint: @Sendable () throws -> Void
    private let isCalledOff: Locked<Bool>
    private let subscription: Locked<Subscription?> = Locked(nil)
    private var animation: Animation?

    /// The first frame comes unasked.
    init(_ request: PictureRequest, info: PictureInfo, bytes: any Bytes, on thread: WorkerThreads, wakeUp: WakeUp) {
        self.request = request
        self.thread = thread
        frames = Mailbox(waking: wakeUp)
        isCalledOff = Locked(false)
        checkpoint = { [isCalledOff] in
            if isCalledOff.current { throw CancellationError() }
        }
        if let payload = bytes.held(request.picture, portion: .whole) {
            begin(with: .success(payload), info: info)
            return
        }
        let download = bytes.subscribe(
            to: request.picture, portion: .whole, progress: { _ in },
            completion: { [weak self] result in self?.begin(with: result, info: info) })
        subscription.withLock { $0 = download }
    }

    func callOff() {
        isCalledOff.withLock { $0 = true }
        subscription.withLock { $0.take() }?.cancel()
    }

    /// Frames that would have been over within `lateness` are drawn on the canvas, and not made ready for the terminal.
    func makeNextFrame(lateness: Seconds) {
        work { [self] in
            guard let animation else { return }
            var duration = try animation.advance()
            while duration <= lateness {
                duration += try animation.advance()
            }
            let options = request.options
            let picture = try animation.picture(toFit: options.pixelBox)
            let rendition = try Rendition(of: picture, options: options, kind: .frame, checkpoint: checkpoint)
            frames.send(.success(Frame(picture: rendition, duration: duration - lateness)))
        }
    }

    private func begin(with download: Result<Payload, any Error>, info: PictureInfo) {
        work { [self] in
            animation = try Animation(download.get().bytes, info: info, checkpoint: checkpoint)
            makeNextFrame(lateness: 0)
        }
    }

    private func work(_ step: @escaping @Sendable () throws -> Void) {
        thread.run { [frames] in
            do {
                try step()
            } catch is CancellationError {
                return
            } catch {
                frames.send(.failure(Failure(error)))
            }
        }
    }
}
