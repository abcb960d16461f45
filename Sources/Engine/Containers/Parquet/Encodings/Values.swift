import Packing
import Support

/// The values of a page, without its nulls. Each comes as it would be stored plainly, and is valid until the next.
protocol Values: AnyObject {
    func next(within limit: ValueLimit) throws -> RawBytes
}

extension Values {
    func skip(_ count: Int) throws {
        for _ in 0..<count { _ = try next(within: .cut(to: 0)) }
    }
}

enum ValueEncoding: Int {
    case plain = 0
    case olderDictionary = 2
    case runs, olderBits, deltas, deltaLengths, sharedPrefixes, dictionary, splitBytes

    static func makeValues(
        _ number: Int, of column: ParquetColumn, from start: PageScanner, dictionary: () throws -> ValueDictionary
    ) throws -> any Values {
        var scanner = start
        switch (ValueEncoding(rawValue: number), column.type) {
        case (.plain, .boolean): return NumberValues(size: 1) { Int(try scanner.bits(1)) }
        case (.plain, _): return PlainValues(scanner, size: column.valueSize)
        case (.runs, .boolean):
            var runs = try NumberRuns(scanner.split(scanner.length()), width: 1)
            return NumberValues(size: 1) { try runs.next() }
        case (.deltas, .int32), (.deltas, .int64):
            var deltas = try NumberDeltas(scanner)
            return NumberValues(size: column.type == .int32 ? 4 : 8) { try deltas.next() }
        case (.deltaLengths, .bytes): return try MeasuredValues(scanner)
        case (.sharedPrefixes, .bytes), (.sharedPrefixes, .fixedBytes): return try PrefixedValues(scanner)
        case (.splitBytes, _): return try SplitValues(scanner, size: column.valueSize)
        case (.dictionary, _), (.olderDictionary, _): return try IndexedValues(scanner, in: dictionary())
        default: throw Failure("it has encoding \(number), which cannot be read")
        }
    }
}

/// One after another. Where they differ in size, each comes after its length.
final class PlainValues: Values {
    @exclusivity(unchecked) private var scanner: PageScanner
    private let size: Int?

    init(_ scanner: PageScanner, size: Int?) {
        self.scanner = scanner
        self.size = size
    }

    func next(within limit: ValueLimit) throws -> RawBytes {
        try scanner.takeValue(size: size ?? scanner.length(), within: limit)
    }
}

/// Numbers that have to be worked out.
final class NumberValues: Values {
    private let size: Int
    private let nextNumber: () throws -> Int
    private let buffer: ByteBuffer = ByteBuffer()

    init(size: Int, nextNumber: @escaping () throws -> Int) {
        self.size = size
        self.nextNumber = nextNumber
    }

    func next(within limit: ValueLimit) throws -> RawBytes {
        buffer.removeAll()
        withUnsafeBytes(of: try nextNumber().littleEndian) { buffer.append($0.head(size)) }
        return buffer.bytes
    }
}

/// All the lengths, and then all the bytes.
final class MeasuredValues: Values {
    private var lengths: NumberDeltas
    private var scanner: PageScanner

    init(_ start: PageScanner) throws {
        lengths = try NumberDeltas(start)
        scanner = try lengths.rest()
    }

    func next(within limit: ValueLimit) throws -> RawBytes {
        try scanner.takeValue(size: lengths.nextLength(), within: limit)
    }
}

/// Each is so many bytes of the one before, and then bytes of its own.
final class PrefixedValues: Values {
    private var prefixLengths: NumberDeltas
    private let suffixes: MeasuredValues
    private let buffer: ByteBuffer = ByteBuffer()

    init(_ start: PageScanner) throws {
        prefixLengths = try NumberDeltas(start)
        suffixes = try MeasuredValues(prefixLengths.rest())
    }

    func next(within limit: ValueLimit) throws -> RawBytes {
        let sharedCount = try prefixLengths.nextLength()
        guard (0...buffer.count).contains(sharedCount) else { throw Damage() }
        // The next one may need all of this one, however little of it is wanted now.
        let suffix = try suffixes.next(within: .picture)
        _ = try ValueLimit.picture.count(of: sharedCount + suffix.count)
        buffer.keepFirst(sharedCount)
        buffer.append(suffix)
        return buffer.bytes.head(try limit.count(of: buffer.count))
    }
}

/// The first byte of every value, then the second of every value, and so on.
final class SplitValues: Values {
    private let start: PageScanner
    private let size: Int
    private let count: Int
    private let buffer: ByteBuffer = ByteBuffer()
    private var index: Int = 0

    init(_ start: PageScanner, size: Int?) throws {
        guard let size, start.remainingCount.isMultiple(of: size) else { throw Damage() }
        self.start = start
        self.size = size
        count = start.remainingCount / size
    }

    func next(within limit: ValueLimit) throws -> RawBytes {
        guard index < count else { throw Damage() }
        buffer.removeAll()
        for place in 0..<(try limit.count(of: size)) {
            var scanner = start
            try scanner.skip(place * count + index)
            buffer.append(try scanner.take(1))
        }
        index += 1
        return buffer.bytes
    }
}
