import Packing
import Support

/// Snappy. Its library takes whole buffers only, and a page may be a hundred times what the screen needs.
final class SnappyUnpacker: PageUnpacker {
    /// A literal whose tag says this or more has its length in the next one to four bytes.
    private static let firstLongLiteral: Int = 60

    private var isPastLength: Bool = false
    private var missingLiteralBytes: Int = 0

    func unpack(_ input: RawBytes, into output: UnsafeMutableRawBufferPointer, from filled: Int) throws -> Unpacked {
        var machine = CopyMachine(from: input, into: output, filled: filled)
        if !isPastLength {
            // The page's header has given the length already.
            guard let last = input.firstIndex(where: { $0 < 0x80 }) else { return .nothing }
            machine.position = last + 1
            isPastLength = true
        }
        var missing = try machine.takeLiteral(missingLiteralBytes)
        while missing == 0, machine.unreadCount > 0 {
            // Its low two bits give the kind, and the others the length or a part of it.
            let tag = Int(input[machine.position])
            let rest = tag >> 2
            let operandSize = Self.operandSize(kind: tag & 3, rest: rest)
            guard operandSize < machine.unreadCount else { break }
            let operand = machine.operand(size: operandSize)
            machine.position &+= 1 &+ operandSize
            switch tag & 3 {
            case 0: missing = try machine.takeLiteral((operandSize == 0 ? rest : operand) &+ 1)
            case 1: try machine.repeatBytes((rest & 7) &+ 4, from: ((rest >> 3) << 8) | operand)
            default: try machine.repeatBytes(rest &+ 1, from: operand)
            }
        }
        missingLiteralBytes = missing
        return machine.progress
    }

    @inline(__always)
    private static func operandSize(kind: Int, rest: Int) -> Int {
        switch kind {
        case 0: max(0, rest &- firstLongLiteral &+ 1)
        case 3: 4
        default: kind
        }
    }
}
