import Support

/// The text of a marks file: a version line, and then a `MarkChange` on each line.
struct MarksText {
    static let versionLine: String = "inview-marks 1"
    private static let versionPrefix: String = "inview-marks "
    private static let lineFeed: UInt8 = UInt8(ascii: "\n")
    private static let carriageReturn: UInt8 = UInt8(ascii: "\r")

    private(set) var saved: SavedMarks = SavedMarks()
    /// Where the last whole line ends. What follows was cut off while it was being written, and does not count.
    private(set) var wholeLength: Int = 0
    private(set) var lineCount: Int = 0

    init(parsing bytes: [UInt8]) throws {
        let lastLineFeed = bytes.lastIndex(of: Self.lineFeed)
        let wholeLines = lastLineFeed.map { bytes[...$0] } ?? []
        let lines = wholeLines.split { $0 == Self.lineFeed || $0 == Self.carriageReturn }
        guard let firstLine = lines.first else {
            // The file is new, or was cut off within its version line.
            guard Self.versionLine.utf8.starts(with: bytes) else { throw Self.refusal(of: bytes) }
            return
        }
        guard firstLine.elementsEqual(Self.versionLine.utf8) else { throw Self.refusal(of: bytes) }

        for (offset, line) in lines.enumerated().dropFirst() {
            guard let change = MarkChange(line: line) else {
                throw Failure("line \(offset + 1) is damaged; mend or delete it")
            }
            saved.apply(change)
        }
        wholeLength = wholeLines.count
        lineCount = lines.count
    }

    /// The shortest text that comes to these marks.
    static func tidyText(of saved: SavedMarks) -> String {
        var text = versionLine + "\n"
        for mark in Mark.inListOrder(saved.marks) {
            text += MarkChange(.marked, mark).line
        }
        if let position = saved.position {
            text += MarkChange(.position, position).line
        }
        return text
    }

    private static func refusal(of bytes: [UInt8]) -> Failure {
        if bytes.has(versionPrefix) { return Failure("these marks are from a newer inview") }
        return Failure("not a marks file; name a new one")
    }
}
