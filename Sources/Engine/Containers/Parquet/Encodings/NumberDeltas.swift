import Packing

/// Whole numbers, each as its difference from the last. A block has a least difference, and each of its miniblocks
/// packs what is above that into as few bits as it needs.
struct NumberDeltas {
    private var scanner: PageScanner
    private let miniblocksInBlock: Int
    private let numbersInMiniblock: Int
    private var remainingCount: Int
    private var last: Int
    private var isAtFirst: Bool = true
    private var leastDelta: Int = 0
    private var widths: ArraySlice<UInt8> = []
    private var miniblock: PageScanner
    private var width: Int = 0
    private var leftInMiniblock: Int = 0

    init(_ start: PageScanner) throws {
        scanner = start
        miniblock = start
        let numbersInBlock = Int(clamping: try scanner.varint())
        miniblocksInBlock = Int(clamping: try scanner.varint())
        remainingCount = Int(clamping: try scanner.varint())
        last = Varint.signed(try scanner.varint())
        guard miniblocksInBlock > 0, numbersInBlock >= miniblocksInBlock, numbersInBlock <= Int32.max else {
            throw Damage()
        }
        guard remainingCount <= start.view.page.header.entryCount else { throw Damage() }
        numbersInMiniblock = numbersInBlock / miniblocksInBlock
    }

    mutating func next() throws -> Int {
        guard remainingCount > 0 else { throw Damage() }
        remainingCount -= 1
        if exchange(&isAtFirst, with: false) { return last }
        if leftInMiniblock == 0 { try beginMiniblock() }
        leftInMiniblock -= 1
        last = last &+ leastDelta &+ Int(truncatingIfNeeded: try miniblock.bits(width))
        return last
    }

    /// For lengths, whose differences wrap round in 32 bits.
    mutating func nextLength() throws -> Int { Int(Int32(truncatingIfNeeded: try next())) }

    /// What follows the last of the numbers.
    func rest() throws -> PageScanner {
        var copy = self
        if copy.isAtFirst { copy.remainingCount -= 1 }
        while copy.remainingCount > copy.leftInMiniblock {
            copy.remainingCount -= copy.leftInMiniblock
            try copy.beginMiniblock()
        }
        return copy.scanner
    }

    private mutating func beginMiniblock() throws {
        if widths.isEmpty {
            leastDelta = Varint.signed(try scanner.varint())
            widths = ArraySlice(try scanner.take(miniblocksInBlock))
        }
        width = Int(widths.removeFirst())
        guard width <= UInt64.bitWidth else { throw Damage() }
        let size = (numbersInMiniblock * width).dividedRoundingUp(by: UInt8.bitWidth)
        // Some writers do not fill up the last one.
        miniblock = try scanner.split(min(size, scanner.remainingCount))
        leftInMiniblock = numbersInMiniblock
    }
}
