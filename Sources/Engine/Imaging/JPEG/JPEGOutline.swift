import Support

/// Follows a JPEG as it arrives, and says when its start is enough for a picture of a given size.
package struct JPEGOutline: Sendable {
    struct Thumbnail {
        let range: Range<Int>
        let size: PixelSize
    }

    struct Pass {
        let end: Int
        /// With this pass and all before it.
        let frame: JPEGFrame
    }

    private enum State {
        case betweenSegments
        case inPass(JPEGFrame)
        /// Nothing that follows could give a shortcut.
        case finished
    }

    private enum Progress { case advanced, stopped }

    /// Encoders write about ten, and the last ones save little.
    private static let usefulPasses: Int = 12
    /// A colour profile comes in at most 255 parts, and EXIF in one.
    private static let mostMetadataSegments: Int = 256

    /// The EXIF and colour profile segments, which hold for the thumbnail too.
    private(set) var metadata: [Range<Int>] = []
    private(set) var thumbnail: Thumbnail?
    private(set) var passes: [Pass] = []
    private(set) var quantisationTables: [Int: [Int]] = [:]
    private(set) var orientation: Orientation = .upright
    private(set) var frame: JPEGFrame?
    /// Where the segment that gives the frame ends.
    private(set) var frameEnd: Int = 0
    /// Only the first EXIF block counts, and none inside a thumbnail: those could nest without end.
    private var wantsExif: Bool = true
    private var state: State = .betweenSegments
    private var position: Int = 0

    package init() {}

    /// As stored, before it is turned upright.
    var size: PixelSize? { frame?.size }

    var isFinished: Bool {
        if case .finished = state { true } else { false }
    }

    /// Takes all the bytes so far, and looks only at the new ones.
    package mutating func read(_ bytes: [UInt8], isEmbedded: Bool = false) {
        if isEmbedded { wantsExif = false }
        var progress = Progress.advanced
        while progress == .advanced {
            switch state {
            case .betweenSegments: progress = readSegment(in: bytes)
            case .inPass(let frame): progress = skipPass(of: frame, in: bytes)
            case .finished: progress = .stopped
            }
        }
    }

    private mutating func readSegment(in bytes: [UInt8]) -> Progress {
        guard position + JPEGSegment.headerLength <= bytes.count else { return .stopped }
        let marker = bytes[position + 1]
        let isMarker = bytes[position] == JPEGMarker.prefix
        let isAtStart = position == 0
        let marksStart = marker == JPEGMarker.startOfImage
        guard isMarker, isAtStart == marksStart, marker != JPEGMarker.endOfImage else {
            state = .finished
            return .stopped
        }

        switch marker {
        case JPEGMarker.padding: position += 1
        case JPEGMarker.startOfImage: position += JPEGMarker.length
        default:
            guard let segment = JPEGSegment(at: position, in: bytes) else { return .stopped }
            take(segment)
            position = segment.range.upperBound
        }
        return .advanced
    }

    /// A pass has no length: it ends at the next marker.
    private mutating func skipPass(of frame: JPEGFrame, in bytes: [UInt8]) -> Progress {
        while let found = bytes[position...].dropLast().firstIndex(of: JPEGMarker.prefix) {
            if JPEGMarker.endsPass(bytes[found + 1]) {
                passes.append(Pass(end: found, frame: frame))
                position = found
                state = .betweenSegments
                return .advanced
            }
            position = found + 1
        }
        // The last byte may be the first half of a marker.
        position = max(position, bytes.count - 1)
        return .stopped
    }

    private mutating func take(_ segment: JPEGSegment) {
        switch segment.marker {
        case JPEGMarker.baselineFrame, JPEGMarker.extendedFrame, JPEGMarker.progressiveFrame:
            guard frame == nil else { break }
            frame = JPEGFrame(segment)
            frameEnd = segment.range.upperBound
        case JPEGMarker.quantisationTables: takeQuantisationTables(segment)
        case JPEGMarker.startOfPass: beginPass(segment)
        case JPEGMarker.exif: takeExif(segment)
        case JPEGMarker.colourProfile: takeColourProfile(segment)
        default: break
        }
    }

    private mutating func takeQuantisationTables(_ segment: JPEGSegment) {
        var fields = JPEGFields(of: segment)
        while !fields.isAtEnd {
            let (precision, tableNumber) = fields.nextHalves()
            let stepSize = precision == 0 ? 1 : 2
            var steps: [Int] = []
            for _ in 0..<JPEGFrame.blockArea {
                steps.append(fields.next(size: stepSize))
            }
            quantisationTables[tableNumber] = steps
        }
    }

    private mutating func beginPass(_ segment: JPEGSegment) {
        frame?.addPass(segment)
        guard let frame, frame.isProgressive, frame.hasComponents, passes.count < Self.usefulPasses else {
            state = .finished
            return
        }
        state = .inPass(frame)
    }

    private mutating func takeExif(_ segment: JPEGSegment) {
        guard wantsExif, segment.body.has(Exif.signature) else { return }
        wantsExif = false
        metadata.append(segment.range)
        let exif = Exif(segment.body)
        orientation = exif.orientation

        guard let embedded = exif.thumbnail else { return }
        var outline = JPEGOutline()
        outline.read(Array(embedded), isEmbedded: true)
        guard let size = outline.size else { return }
        thumbnail = Thumbnail(range: embedded.indices, size: size)
    }

    private mutating func takeColourProfile(_ segment: JPEGSegment) {
        guard segment.body.has("ICC_PROFILE"), metadata.count < Self.mostMetadataSegments else { return }
        metadata.append(segment.range)
    }
}
