import Catalog
import Platform
import Support

/// What the text of a marks file comes to: a version line, and then `MarkLine`s, of which later ones overrule earlier.
struct SavedMarks {
    /// Each takes the lines of the one before. They are all as long, so that one can become the next in place.
    enum Version: String, CaseIterable {
        case withoutDetails = "inview-marks 1"
        case plain = "inview-marks 2"
        /// Written only for a file that needs it, so that any other stays readable by the releases before it.
        case withLabels = "inview-marks 3"
    }

    /// Each has a set of rows to itself.
    private static let mostLabels: Int = 1000
    private static let versionPrefix: String = "inview-marks "
    /// For the file's own bytes and all that is made from them, with lines of a usual length.
    private static let memoryPerByte: Int = 5

    /// In the list's order.
    private(set) var marks: [Mark] = []
    /// Where the last whole line ends. What follows was cut off while it was being written, and does not count.
    private(set) var wholeLength: Int = 0
    /// Without the version line.
    private(set) var lineCount: Int = 0
    private(set) var position: Mark?
    private(set) var view: SavedView = SavedView()
    private(set) var version: Version = .plain
    private var bytes: [UInt8] = []
    /// Where in `bytes` the rest of each line is, after its sign.
    private var texts: [Range<Int>] = []
    private var positionText: Range<Int> = 0..<0

    init() {}

    init(parsing bytes: [UInt8]) throws {
        self.bytes = bytes
        let unmarking = try bytes.withUnsafeBytes { try readLines(of: $0) }
        let isTidy = unmarking.isEmpty && marks.indices.dropFirst().allSatisfy { marks[$0 - 1].index < marks[$0].index }
        if !isTidy { keepLastWords(unmarking: unmarking) }
    }

    init(reading file: Descriptor) throws {
        let size = try FileStatus(of: file).size
        try MemoryCap.require(
            size.clamped(to: 0...Int.max / Self.memoryPerByte) * Self.memoryPerByte, to: "read the marks")
        try self.init(parsing: file.readToEnd())
    }

    /// All the marks of several files.
    init(merging parts: [SavedMarks]) throws {
        let merged = ByteBuffer()
        merged.append(Version.withLabels.rawValue + "\n")
        for part in parts {
            for number in part.marks.indices {
                merged.appendLine(.marked) { part.describe(number, to: merged) }
            }
            if part.position != nil { merged.appendLine(.position) { part.describePosition(to: merged) } }
            merged.appendLine(.view) { part.view.describe(to: merged) }
        }
        try self.init(parsing: merged.take())
    }

    /// Writes what followed the sign on a mark's line.
    func describe(_ number: Int, to buffer: ByteBuffer) {
        bytes.withUnsafeBytes { buffer.append($0.part(texts[number])) }
    }

    func describePosition(to buffer: ByteBuffer) {
        bytes.withUnsafeBytes { buffer.append($0.part(positionText)) }
    }

    /// Refuses a file by its first bytes, unless it is ours, is new, or was cut off within its version line.
    static func checkVersion(of start: RawBytes) throws {
        let known = Version.allCases.map(\.rawValue)
        if let lineFeed = start.find("\n") {
            if known.contains(String(utf8: start.head(lineFeed).withoutReturn)) { return }
        } else if known.contains(where: { $0.utf8.starts(with: start) }) {
            return
        }
        if start.has(versionPrefix) { throw Failure("these marks are from a newer inview") }
        throw Failure("not a marks file; name a new one")
    }

    /// Puts every line about a mark into `marks`, and returns which of them unmark.
    private mutating func readLines(of text: RawBytes) throws -> RowSet {
        try Self.checkVersion(of: text)
        var unmarking = RowSet()
        guard let endOfVersion = text.find("\n") else { return unmarking }
        if text.has(Version.withLabels.rawValue) { version = .withLabels }
        var labels: Set<String> = []
        wholeLength = endOfVersion + 1
        while let lineFeed = text.find("\n", from: wholeLength) {
            let content = text.part(wholeLength..<lineFeed).withoutReturn
            let start = wholeLength
            wholeLength = lineFeed + 1
            lineCount += 1
            if content.isEmpty { continue }
            if version == .withLabels, content[0].is(MarkLine.Sign.view.rawValue), let latest = SavedView(line: content)
            {
                view = latest
                continue
            }
            guard let line = MarkLine(content), line.sign != .view, version == .withLabels || line.mark.label == nil
            else {
                throw Failure("line \(lineCount + 1) is damaged; mend or delete it")
            }
            let afterSign = start + 1..<start + content.count
            if line.sign == .position {
                position = line.mark
                positionText = afterSign
                continue
            }
            if let label = line.mark.label, labels.insert(label).inserted, labels.count > Self.mostLabels {
                throw Failure("line \(lineCount + 1) is over the limit of \(Self.mostLabels) different labels")
            }
            if line.sign == .unmarked { unmarking.insert(marks.count) }
            marks.append(line.mark)
            texts.append(afterSign)
        }
        return unmarking
    }

    /// Leaves the marks whose last line marks, in the list's order.
    private mutating func keepLastWords(unmarking: RowSet) {
        var seen = Set<Mark>(minimumCapacity: marks.count)
        var live: [Int] = []
        for number in marks.indices.reversed() {
            let isLastWord = seen.insert(marks[number]).inserted
            if isLastWord, !unmarking.contains(number) { live.append(number) }
        }
        live.reverse()
        live.sort { marks[$0].index < marks[$1].index }
        marks = live.map { marks[$0] }
        texts = live.map { texts[$0] }
    }
}

extension ByteBuffer {
    func appendLine(_ sign: MarkLine.Sign, describedBy describe: () throws -> Void) rethrows {
        append(ascii: sign.rawValue)
        try describe()
        append(ascii: "\n")
    }
}

extension UnsafeRawBufferPointer {
    fileprivate var withoutReturn: RawBytes {
        var end = count
        while end > 0, self[end - 1].is("\r") { end -= 1 }
        return head(end)
    }
}
