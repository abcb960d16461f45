import Bytes
import Support

/// The records of a zip, as PKWARE's APPNOTE lays them out, and the way to its directory.
enum ZipRecord {
    static let localSignature: String = "PK\u{3}\u{4}"
    static let directorySignature: String = "PK\u{1}\u{2}"
    private static let endSignature: String = "PK\u{5}\u{6}"
    private static let longEndSignature: String = "PK\u{6}\u{6}"
    private static let locatorSignature: String = "PK\u{6}\u{7}"
    static let firstSignatures: [String] = [localSignature, endSignature]

    static let localSize: Int = 30
    static let directoryEntrySize: Int = 46
    private static let endSize: Int = 22
    private static let longEndSize: Int = 56
    private static let locatorSize: Int = 20
    /// The first is enough unless there is a long comment after the end, and the second for the longest.
    private static let tailSizes: [Int] = [32_768, locatorSize + endSize + Int(UInt16.max)]

    static let cutOff: Failure = Failure("the zip is cut off")
    static let damaged: Failure = Failure("the zip's directory is damaged")

    static func makeScanner(of file: any SeekableFile, for reading: Reading) throws -> any MemberScanner {
        let size = try file.size(for: reading)
        for tailSize in tailSizes {
            let start = max(0, size - tailSize)
            let tail = try file.read(start..<size, for: reading)
            guard let end = findEnd(in: tail) else { continue }
            let directory = try directory(endingAt: end, in: tail, of: file, for: reading)
            guard directory.upperBound <= start + end else { throw damaged }
            return ZipDirectoryScanner(file, directory: directory)
        }
        return ZipSalvageScanner(file, size: size)
    }

    /// The last one whose comment fits in the file.
    private static func findEnd(in tail: [UInt8]) -> Int? {
        tail.indices.dropLast(endSize - 1).last { offset in
            tail.has(endSignature, at: offset)
                && offset + endSize + tail.littleEndian(at: offset + 20, size: 2) <= tail.count
        }
    }

    private static func directory(endingAt end: Int, in tail: [UInt8], of file: any SeekableFile, for reading: Reading)
        throws -> Range<Int>
    {
        var disk = tail.littleEndian(at: end + 4, size: 2)
        var length = tail.littleEndian(at: end + 12, size: 4)
        var start = tail.littleEndian(at: end + 16, size: 4)
        let locator = end - locatorSize
        if tail.has(locatorSignature, at: locator) {
            let offset = tail.littleEndian(at: locator + 8, size: 8)
            let longEnd = try file.read(offset..<offset + longEndSize, for: reading)
            guard longEnd.has(longEndSignature) else { throw damaged }
            disk = longEnd.littleEndian(at: 16, size: 4)
            length = longEnd.littleEndian(at: 40, size: 8)
            start = longEnd.littleEndian(at: 48, size: 8)
        }
        guard disk == 0 else { throw Failure("one piece of a split zip; join them with zip -s 0") }
        return start..<start + length
    }
}
