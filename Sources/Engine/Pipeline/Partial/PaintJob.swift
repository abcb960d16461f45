import Bytes
import Graphics
import Imaging
import Requests
import Support

/// A picture in view whose bytes are on their way.
struct Arriving: Sendable {
    let request: PictureRequest
    let download: DownloadOperation
    /// The sharpest that there is of the row already.
    let draft: Bitmap?
}

/// A partial picture, and what it was made from.
struct Painting: Sendable {
    /// Enough to reach the pixels of most files, or else the time at which the photo was taken.
    private static let openingLength: Int = 16_000

    let rendition: Rendition
    let byteCount: Int
    private let opening: [UInt8]

    init(_ rendition: Rendition, of snapshot: Snapshot) {
        self.rendition = rendition
        byteCount = snapshot.bytes.count
        opening = Array(snapshot.bytes.prefix(Self.openingLength))
    }

    func isOfSameFile(as snapshot: Snapshot) -> Bool {
        rendition.info.byteCount == snapshot.total && zip(opening, snapshot.bytes).allSatisfy(==)
    }
}

/// Makes one partial picture, off the screen's thread. It stops at the next checkpoint when it is called off, and when
/// its download is cancelled or ends.
final class PaintJob: Sendable {
    let subject: Arriving
    /// How many bytes were here when the job was made. It paints at least those.
    let held: Int
    private let earlier: Painting?
    private let isCalledOff: Locked<Bool> = Locked(false)

    init(_ subject: Arriving, after earlier: Painting?) {
        self.subject = subject
        self.earlier = earlier
        held = subject.download.inflow.held
    }

    var isWanted: Bool { !isCalledOff.current && subject.download.isUnderWay }

    func callOff() {
        isCalledOff.withLock { $0 = true }
    }

    /// Returns what is to be shown from now on, which may be the earlier painting, or nothing.
    func run(with bytes: any Bytes) throws -> Painting? {
        try checkpoint()
        guard Picture.hasRoomForPart(ofLength: held) else { throw CancellationError() }
        guard let snapshot = bytes.snapshot(of: subject.download.picture) else { return earlier }
        guard let earlier, earlier.isOfSameFile(as: snapshot) else { return try paint(snapshot, after: nil) }
        // A download that has started again has nothing to add until it is past where it was.
        guard snapshot.bytes.count > earlier.byteCount else { return earlier }
        return try paint(snapshot, after: earlier)
    }

    private func paint(_ snapshot: Snapshot, after earlier: Painting?) throws -> Painting? {
        let options = subject.request.options
        let picture = try Picture(
            partOf: snapshot.bytes, byteCount: snapshot.total, toFit: options.pixelBox, over: subject.draft,
            checkpoint: checkpoint)
        guard let picture else { return earlier }
        // The terminal is sent nothing for bytes that change no pixel.
        if picture.bitmap == earlier?.rendition.unfiltered.bitmap { return earlier }
        let rendition = try Rendition(of: picture, options: options, kind: .partial, checkpoint: checkpoint)
        return Painting(rendition, of: snapshot)
    }

    private func checkpoint() throws {
        if !isWanted { throw CancellationError() }
    }
}
