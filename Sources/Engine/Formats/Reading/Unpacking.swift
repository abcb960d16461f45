import Packing
import Support

/// Unpacks a list as it arrives.
final class Unpacking: Conversion {
    /// Unpacked at a time, so that a small file cannot fill memory in one step.
    private static let chunk: Int = 256 * 1024

    let input: ListInput
    private let packer: Packer
    private let decompressor: any Decompressor

    init(_ input: ListInput, packedBy packer: Packer) throws {
        self.input = input
        self.packer = packer
        decompressor = try packer.makeDecompressor()
    }

    func convert() throws -> [UInt8] {
        do {
            let (bytes, used) = try decompressor.piece(from: input.pending, upTo: Self.chunk)
            input.consume(used)
            return bytes
        } catch is Damage {
            throw packer.damaged
        }
    }

    func checkEnd() throws {
        guard decompressor.isComplete else { throw packer.cutOff }
    }
}
