import Packing
import Support

/// The two moves that Snappy and LZ4 are made of: take bytes from the input, and repeat bytes of the output.
struct CopyMachine {
    /// Copying a fixed size is much quicker than copying the exact one. What is written too far is written again.
    private static let wordSize: Int = 16

    let input: RawBytes
    private let output: UnsafeMutableRawBufferPointer
    private let filledBefore: Int
    private(set) var filled: Int
    var position: Int = 0

    init(from input: RawBytes, into output: UnsafeMutableRawBufferPointer, filled: Int) {
        self.input = input
        self.output = output
        self.filled = filled
        filledBefore = filled
    }

    var progress: Unpacked { Unpacked(read: position, written: filled - filledBefore) }
    @inline(__always) var unreadCount: Int { input.count &- position }
    @inline(__always) var room: Int { output.count &- filled }

    /// Returns how many of them have yet to arrive.
    @inline(__always)
    mutating func takeLiteral(_ length: Int) throws -> Int {
        guard length <= room else { throw Damage() }
        guard let source = input.baseAddress, let target = output.baseAddress else { return length }
        let count = min(length, unreadCount)
        if count <= Self.wordSize, unreadCount >= Self.wordSize, room >= Self.wordSize {
            (target + filled).copyMemory(from: source + position, byteCount: Self.wordSize)
        } else {
            (target + filled).copyMemory(from: source + position, byteCount: count)
        }
        position &+= count
        filled &+= count
        return length &- count
    }

    @inline(__always)
    mutating func repeatBytes(_ length: Int, from distance: Int) throws {
        guard distance > 0, distance <= filled, length <= room, let base = output.baseAddress else { throw Damage() }
        let target = base + filled
        var copied = 0
        if distance >= Self.wordSize, length &+ Self.wordSize <= room {
            while copied < length {
                (target + copied).copyMemory(from: target + copied - distance, byteCount: Self.wordSize)
                copied &+= Self.wordSize
            }
        }
        // A repeat may run into its own bytes.
        while copied < length {
            (target + copied).copyMemory(from: target + copied - distance, byteCount: 1)
            copied &+= 1
        }
        filled &+= length
    }

    /// The number in the bytes that follow the next one.
    @inline(__always)
    func operand(size: Int) -> Int {
        var value = 0
        for index in 0..<size { value |= Int(input[position &+ 1 &+ index]) &<< (8 &* index) }
        return value
    }
}
