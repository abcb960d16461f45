import Bytes
import Packing
import Support

/// Unpacks another flow as it is read.
final class UnpackedFlow: ByteFlow {
    /// Unpacked at a time, so that a small file cannot fill memory in one step.
    private static let pieceSize: Int = 131_072

    private let source: any ByteFlow
    private let decompressor: any Decompressor
    private let damaged: Failure
    private let cutOff: Failure
    private var unread: ArraySlice<UInt8> = []

    init(_ source: any ByteFlow, through decompressor: any Decompressor, damaged: Failure, cutOff: Failure) {
        self.source = source
        self.decompressor = decompressor
        self.damaged = damaged
        self.cutOff = cutOff
    }

    convenience init(_ source: any ByteFlow, packedBy packer: Packer) throws {
        self.init(source, through: try packer.makeDecompressor(), damaged: packer.damaged, cutOff: packer.cutOff)
    }

    func read(for reading: Reading) throws -> [UInt8] {
        while true {
            let piece = try unpackPiece()
            if !piece.isEmpty { return piece }
            let more = try source.read(for: reading)
            if more.isEmpty { break }
            unread = ArraySlice(Array(unread) + more)
        }
        guard decompressor.isComplete else { throw cutOff }
        return []
    }

    private func unpackPiece() throws -> [UInt8] {
        do {
            let (bytes, used) = try unread.withUnsafeBytes { try decompressor.piece(from: $0, upTo: Self.pieceSize) }
            unread = unread.dropFirst(used)
            return bytes
        } catch is Damage {
            throw damaged
        }
    }
}
