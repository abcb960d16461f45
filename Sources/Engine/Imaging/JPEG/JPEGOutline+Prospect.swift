extension JPEGOutline {
    /// What the bytes so far say about how much of the file a picture of some size needs.
    package enum Prospect: Equatable, Sendable {
        case startIsEnough(byteCount: Int)
        /// The segments before the pixels are still arriving.
        case tooEarlyToTell
        /// Passes that are still to come may do.
        case laterPass
        case wholeFile
    }

    package func prospect(toFit box: PixelSize) -> Prospect {
        switch shortcut(toFit: box) {
        case .thumbnail: return .startIsEnough(byteCount: frameEnd)
        // A pass is known to be over only by the marker that follows it.
        case .passes(let end): return .startIsEnough(byteCount: end + JPEGMarker.length)
        case nil: break
        }
        if isFinished { return .wholeFile }
        guard let frame else { return .tooEarlyToTell }
        let scale = scale(of: frame.size, toFit: box)
        return frame.canStopEarly(atScale: scale) ? .laterPass : .wholeFile
    }
}
