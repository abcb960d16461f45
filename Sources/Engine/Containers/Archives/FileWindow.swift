import Bytes

/// Small reads that mostly move forward, as those of an archive's headers do.
struct FileWindow {
    /// A few headers and captions, and little of the picture between them.
    static let size: Int = 16_384

    private let file: any SeekableFile
    private var readAhead: ReadAhead
    private var start: Int = 0
    private var bytes: [UInt8] = []

    init(on file: any SeekableFile) {
        self.file = file
        readAhead = ReadAhead(in: file)
    }

    /// Fewer than `count` only at the end of the file. The bytes up to `likelyEnd` are sent for meanwhile.
    mutating func read(at offset: Int, count: Int, likelyEnd: Int, for reading: Reading) throws -> [UInt8] {
        if offset < start || offset + count > start + bytes.count {
            do {
                try move(to: offset, count: count, likelyEnd: max(likelyEnd, offset + count), for: reading)
            } catch {
                // Its claims go, and with them the transfers.
                readAhead = ReadAhead(in: file)
                throw error
            }
        }
        return Array(bytes.dropFirst(offset - start).prefix(count))
    }

    private mutating func move(to offset: Int, count: Int, likelyEnd: Int, for reading: Reading) throws {
        readAhead.expect(offset..<likelyEnd, for: reading)
        var found = try file.readSome(offset..<min(likelyEnd, offset + max(count, Self.size)), for: reading)
        if found.count < count { found += try file.read(offset + found.count..<offset + count, for: reading) }
        bytes = found
        start = offset
    }
}

extension RandomAccessCollection<UInt8> where Index == Int {
    /// An unsigned number with its lowest byte first. One that is not there, or is absurd, is given as the largest
    /// that is safe to add to, which no file is as long as.
    func littleEndian(at offset: Int, size: Int) -> Int {
        Swift.min(integer(at: offset, size: size, bigEndian: false) ?? .max, .beyondAnyFile)
    }
}

extension Int {
    static let beyondAnyFile: Int = 1 << 56
}
