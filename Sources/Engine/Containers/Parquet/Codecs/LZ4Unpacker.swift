import Packing
import Support

/// LZ4's block format, of which its library too takes whole buffers only.
final class LZ4Unpacker: PageUnpacker {
    private enum State {
        case beforeFrame
        case beforeToken
        case inLiteral(missing: Int, token: Int)
        case beforeRepeat(token: Int)
    }

    /// Hadoop puts the unpacked and the packed size before each block.
    private static let frameSize: Int = 8
    private static let shortestRepeat: Int = 4
    /// Half a token with this value is continued in the bytes that follow.
    private static let continued: Int = 0xF

    private var state: State
    /// Where in the output the block ends.
    private var blockEnd: Int = .max

    init(mayBeFramed: Bool) {
        state = mayBeFramed ? .beforeFrame : .beforeToken
    }

    func unpack(_ input: RawBytes, into output: UnsafeMutableRawBufferPointer, from filled: Int) throws -> Unpacked {
        var machine = CopyMachine(from: input, into: output, filled: filled)
        while machine.room > 0, machine.unreadCount > 0, let next = try step(&machine) { state = next }
        return machine.progress
    }

    /// Nil if it needs more input.
    private func step(_ machine: inout CopyMachine) throws -> State? {
        let start = machine.position
        switch state {
        case .beforeFrame:
            guard machine.unreadCount >= Self.frameSize, let size = machine.input.integer(at: start, size: 4) else {
                return nil
            }
            // Some writers left the frames out. A block's first bytes make a size that is far too large.
            guard size <= machine.room else { return .beforeToken }
            blockEnd = machine.filled + size
            machine.position += Self.frameSize
            return .beforeToken
        case .beforeToken:
            let token = Int(machine.input[start])
            guard let length = Self.length(token >> 4, after: 1, in: &machine) else { return nil }
            return .inLiteral(missing: length, token: token)
        case .inLiteral(let missing, let token):
            let stillMissing = try machine.takeLiteral(missing)
            if stillMissing > 0 { return .inLiteral(missing: stillMissing, token: token) }
            return machine.filled == blockEnd ? .beforeFrame : .beforeRepeat(token: token)
        case .beforeRepeat(let token):
            guard let length = Self.length(token & 0xF, after: 2, in: &machine) else { return nil }
            try machine.repeatBytes(length + Self.shortestRepeat, from: machine.input.littleEndian(at: start, size: 2))
            return .beforeToken
        }
    }

    /// Moves past so many bytes, and those that continue the length. Nil, without moving, if they are not all here.
    private static func length(_ half: Int, after skipped: Int, in machine: inout CopyMachine) -> Int? {
        var end = machine.position + skipped
        var length = half
        var isContinued = half == continued
        while isContinued, end < machine.input.count {
            length += Int(machine.input[end])
            isContinued = machine.input[end] == .max
            end += 1
        }
        guard !isContinued, end <= machine.input.count else { return nil }
        machine.position = end
        return length
    }
}
