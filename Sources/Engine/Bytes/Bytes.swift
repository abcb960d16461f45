import Catalog
import Support

/// Gives the bytes behind a `PictureRef`. Those who ask need not know where they lie, or what it takes to get them.
package protocol Bytes: Sendable {
    /// `completion` is called exactly once, on any thread.
    func subscribe(
        to picture: PictureRef, portion: Portion, progress: @escaping @Sendable (DownloadProgress) -> Void,
        completion: @escaping @Sendable (Result<Payload, any Error>) -> Void
    ) -> Subscription

    /// How many bytes have arrived for no subscriber, as after the last had left. No progress tells of them.
    var landedByteCount: Int { get }

    /// The bytes, if enough of them are in memory.
    func held(_ picture: PictureRef, portion: Portion) -> Payload?

    /// A copy of what has arrived of a download, running or not. It takes a while, so it is not for the screen's thread.
    func snapshot(of picture: PictureRef) -> Snapshot?

    /// Drops bytes that turned out to be no picture, so that the next request gets them anew.
    func forget(_ picture: PictureRef)

    /// Drops all that is in memory.
    func forgetAll()

    /// Cancels every subscription that waits for a server.
    func hangUpAll()

    /// Hangs up, and lets the threads end.
    func stop()
}

extension Bytes {
    /// Only a server's bytes can be on their way.
    package var landedByteCount: Int { 0 }
}
