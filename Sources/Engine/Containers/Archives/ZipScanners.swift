import Bytes
import Support

/// Reads a zip's directory as it arrives.
final class ZipDirectoryScanner: MemberScanner {
    private var window: FileWindow
    private var rest: Range<Int>

    init(_ file: any SeekableFile, directory: Range<Int>) {
        window = FileWindow(on: file)
        rest = directory
    }

    func next(for reading: Reading) throws -> Member? {
        while !rest.isEmpty {
            let fixed = try read(ZipRecord.directoryEntrySize, for: reading)
            guard fixed.has(ZipRecord.directorySignature) else { throw ZipRecord.damaged }
            let nameEnd = fixed.count + fixed.littleEndian(at: 28, size: 2)
            let extraEnd = nameEnd + fixed.littleEndian(at: 30, size: 2)
            let record = try read(extraEnd, for: reading)
            rest = rest.dropFirst(extraEnd + fixed.littleEndian(at: 32, size: 2))
            let entry = ZipEntry(
                common: record[8...], name: record[fixed.count..<nameEnd], extra: record[nameEnd...],
                offset: fixed.littleEndian(at: 42, size: 4))
            if let member = entry.member(named: record[fixed.count..<nameEnd]) { return member }
        }
        return nil
    }

    private func read(_ count: Int, for reading: Reading) throws -> [UInt8] {
        guard count <= rest.count else { throw ZipRecord.damaged }
        let bytes = try window.read(at: rest.lowerBound, count: count, likelyEnd: rest.upperBound, for: reading)
        guard bytes.count == count else { throw ZipRecord.cutOff }
        return bytes
    }
}

/// For a zip that has lost its end, and with it the directory. It goes by the header before each member.
final class ZipSalvageScanner: MemberScanner {
    private let fileSize: Int
    private var window: FileWindow
    private var offset: Int = 0

    init(_ file: any SeekableFile, size: Int) {
        window = FileWindow(on: file)
        fileSize = size
    }

    /// Its end is always a throw.
    func next(for reading: Reading) throws -> Member? {
        while true {
            let fixed = try read(ZipRecord.localSize, for: reading)
            guard fixed.has(ZipRecord.localSignature) else { throw ZipRecord.cutOff }
            let nameEnd = fixed.count + fixed.littleEndian(at: 26, size: 2)
            let record = try read(nameEnd + fixed.littleEndian(at: 28, size: 2), for: reading)
            let name = record[fixed.count..<nameEnd]
            let entry = ZipEntry(common: record[6...], name: name, extra: record[nameEnd...], offset: offset)
            let end = offset + record.count + entry.packedSize
            guard !entry.statesSizesAfterwards, end <= fileSize else { throw ZipRecord.cutOff }
            offset = end
            if let member = entry.member(named: name) { return member }
        }
    }

    private func read(_ count: Int, for reading: Reading) throws -> [UInt8] {
        let bytes = try window.read(at: offset, count: count, likelyEnd: offset + FileWindow.size, for: reading)
        guard bytes.count == count else { throw ZipRecord.cutOff }
        return bytes
    }
}
