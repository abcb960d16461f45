import Support

extension Decoding {
    func runGIF(on bytes: [UInt8]) throws {
        let file = try GIFFile(bytes, checkpoint: checkpoint)
        guard let frame = try file.nextFrame() else { throw format.damaged("it has no frame") }
        let canvas = file.canvas(holding: frame)
        let size = frame.area.size
        try accept(Header(size: canvas, workingMemory: size.area))

        let pixels = try file.readPixels(of: frame, mayBeCutOff: isPartial)
        grain = pixels.grain
        do {
            isAnimated = try !isPartial && file.nextFrame() != nil
        } catch is Failure {
            // The first frame is whole, whatever follows it.
        }
        beginRows(of: canvas)
        try addRows(with: frame.area, on: canvas, arrivedRows: pixels.arrivedRows) { x, y in
            frame.palette[Int(pixels.indices[y * size.width + x])]
        }
    }
}
