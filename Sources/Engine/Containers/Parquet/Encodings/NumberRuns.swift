import Packing

/// Small numbers, as runs of one repeated and runs of packed bits. Levels and a dictionary's indices are stored so.
struct NumberRuns {
    private static let numbersInGroup: Int = 8

    private var scanner: PageScanner
    private let width: Int
    private var leftInRun: Int = 0
    /// Nil in a run of packed bits.
    private var repeated: Int?

    init(_ scanner: PageScanner, width: Int) throws {
        guard width <= UInt32.bitWidth else { throw Damage() }
        self.scanner = scanner
        self.width = width
    }

    @inline(__always)
    mutating func next() throws -> Int {
        while leftInRun == 0 { try beginRun() }
        leftInRun -= 1
        return try repeated ?? Int(scanner.bits(width))
    }

    private mutating func beginRun() throws {
        let header = try scanner.varint()
        guard let count = Int32(exactly: header >> 1).map(Int.init) else { throw Damage() }
        if header & 1 == 1 {
            leftInRun = count * Self.numbersInGroup
            repeated = nil
        } else {
            leftInRun = count
            repeated = Int(try scanner.bits(width.dividedRoundingUp(by: UInt8.bitWidth) * UInt8.bitWidth))
        }
    }
}
