import Bytes
import Catalog
import Support

/// Holds the bytes of the picture that is zoomed into. Every pan decodes them again, and a large file would not stay
/// among those that are kept for later.
final class ZoomedFile: Sendable {
    private let held: Locked<(file: PictureRef, payload: Payload)?> = Locked(nil)

    func payload(of file: PictureRef) -> Payload? {
        guard let held = held.current, held.file == file else { return nil }
        return held.payload
    }

    func keep(_ payload: Payload, of file: PictureRef) {
        // A copy, since the download's own would go on counting as in flight.
        let copy = Payload(whole: payload.bytes)
        held.withLock { $0 = (file, copy) }
    }
}
