import Platform

/// Reads a range of a file from its start to its end.
package final class FileCursor: ByteFlow {
    /// How far ahead a cursor that may stop anywhere asks at first.
    private static let leastLead: Int = 500_000

    private var rest: Range<Int>
    private var readAhead: ReadAhead
    private let mayStopAnywhere: Bool

    /// `readAhead` may have sent for some of the range already.
    package init(_ file: any SeekableFile, range: Range<Int>, after readAhead: ReadAhead? = nil) {
        rest = range
        self.readAhead = readAhead ?? ReadAhead(in: file)
        mayStopAnywhere = false
    }

    /// For a reader that may not want the whole file. It asks further ahead as it turns out to read on.
    package init(fromStartOf file: any SeekableFile) {
        rest = 0..<Int.max
        readAhead = ReadAhead(in: file)
        mayStopAnywhere = true
    }

    package func read(for reading: Reading) throws -> [UInt8] {
        guard !rest.isEmpty else { return [] }
        try reading.checkpoint()
        let likely = mayStopAnywhere ? rest.prefix(max(Self.leastLead, rest.lowerBound / 2)) : rest
        let bytes = try readAhead.readSome(likely, for: reading)
        rest = rest.dropFirst(bytes.count)
        return bytes
    }

    /// Memory is spent as the bytes come, whatever the count claims.
    func read(count: Int, for reading: Reading) throws -> [UInt8] {
        var bytes = try read(for: reading)
        while !bytes.isEmpty, bytes.count < count {
            let more = try read(for: reading)
            if more.isEmpty { break }
            try bytes.makeRoom(for: more.count, to: "read this file")
            bytes += more
        }
        return bytes
    }
}
