import Packing
import Support

/// Turns a reply's body back into the file, through each compression that the server applied.
///
/// libcurl could do this, but it takes half a compressed stream for the whole, and fails on a word it does not know.
final class BodyUnpacker {
    /// One compression, and the bytes that wait for it.
    private struct Layer {
        let compression: Compression
        let decompressor: any Decompressor
        var unread: ArraySlice<UInt8> = []
    }

    /// Each takes memory, and no real server applies more than two.
    private static let layerLimit: Int = 5
    /// Unpacked at a time, so that a small body cannot fill memory in one step.
    private static let pieceSize: Int = 65_536

    /// The first is the outermost, which the server applied last.
    private var layers: [Layer] = []

    init(_ compressions: [Compression]) throws {
        guard compressions.count <= Self.layerLimit else {
            throw Failure("over the limit of \(Self.layerLimit) compressions of one reply")
        }
        for compression in compressions.reversed() {
            layers.append(Layer(compression: compression, decompressor: try compression.makeDecompressor()))
        }
    }

    /// Whether the body may end here.
    var isComplete: Bool { layers.allSatisfy(\.decompressor.isComplete) }

    /// Gives `take` each piece of the file that these bytes complete. To stop early, it throws.
    func unpack(_ bytes: [UInt8], take: ([UInt8]) throws -> Void) throws {
        try pass(bytes, throughLayer: 0, take: take)
    }

    private func pass(_ bytes: [UInt8], throughLayer index: Int, take: ([UInt8]) throws -> Void) throws {
        guard index < layers.count else { return try take(bytes) }
        layers[index].unread = ArraySlice(Array(layers[index].unread) + bytes)
        while let piece = try Self.nextPiece(of: &layers[index]) {
            try pass(piece, throughLayer: index + 1, take: take)
        }
    }

    /// Nil when the layer needs more input. A piece may be empty, as after a header.
    private static func nextPiece(of layer: inout Layer) throws -> [UInt8]? {
        var unpacked = Unpacked.nothing
        let piece = try [UInt8](unsafeUninitializedCapacity: pieceSize) { output, count in
            do {
                unpacked = try layer.unread.withUnsafeBufferPointer { try layer.decompressor.unpack($0, into: output) }
            } catch is Damage {
                throw layer.compression.damage
            }
            count = unpacked.written
        }
        layer.unread.removeFirst(unpacked.read)
        return unpacked == .nothing ? nil : piece
    }
}
