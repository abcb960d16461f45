import Support

extension Decoding {
    func runBMP(on bytes: [UInt8]) throws {
        let layout = try BMPLayout(bytes)
        let size = layout.size
        var header = Header(size: size, profile: layout.profile)
        if layout.packing == .runs { header.workingMemory = max(0, size.area) }
        try accept(header)

        let stored = bytes.dropFirst(layout.pixelsOffset)
        let pixelAt: (_ x: Int, _ storedRow: Int) -> Pixel
        if layout.packing == .runs {
            let indices = try unpackRuns(stored, layout: layout)
            pixelAt = { x, row in layout.palette[Int(indices[row * size.width + x])] }
        } else {
            // Some writers leave out the padding of the last row.
            let lastRowLength = (size.width * layout.bitsPerPixel).dividedRoundingUp(by: UInt8.bitWidth)
            guard stored.count >= (size.height - 1) * layout.bytesPerRow + lastRowLength else { throw format.cutOff }
            pixelAt = Self.plainPixels(in: bytes, layout: layout)
        }

        beginRows(of: size)
        try addRows(with: PixelRect(size: size), on: size, arrivedRows: size.height) { x, y in
            pixelAt(x, layout.isTopDown ? y : size.height - 1 - y)
        }
    }

    private static func plainPixels(in bytes: [UInt8], layout: BMPLayout) -> (_ x: Int, _ storedRow: Int) -> Pixel {
        let bits = layout.bitsPerPixel
        let bytesPerRow = layout.bytesPerRow
        let channels = layout.masks.map(BMPChannel.init)
        return { x, row in
            let offset = layout.pixelsOffset + row * bytesPerRow + x * bits / UInt8.bitWidth
            if channels.isEmpty {
                // The leftmost pixel is in a byte's highest bits.
                let shift = UInt8.bitWidth - bits - x * bits % UInt8.bitWidth
                return layout.palette[Int(bytes[offset] >> shift) % layout.palette.count]
            }
            let value = bytes.integer(at: offset, size: bits / UInt8.bitWidth, bigEndian: false) ?? 0
            return Pixel(
                channels[0].level(in: value) ?? 0, channels[1].level(in: value) ?? 0, channels[2].level(in: value) ?? 0,
                channels[3].level(in: value) ?? Pixel.opaque)
        }
    }

    /// Each pixel's place in the palette. The bytes come in pairs: a count and what to repeat, or 0 and a command.
    private func unpackRuns(_ packed: ArraySlice<UInt8>, layout: BMPLayout) throws -> [UInt8] {
        let size = layout.size
        let pixelsPerByte = UInt8.bitWidth / layout.bitsPerPixel
        var indices = [UInt8](repeating: 0, count: size.area)
        var unread = packed
        var x = 0
        var row = 0

        func take(_ count: Int) throws -> [UInt8] {
            guard unread.count >= count else { throw format.cutOff }
            defer { unread = unread.dropFirst(count) }
            return Array(unread.prefix(count))
        }
        func draw(_ count: Int, repeating pattern: [UInt8]) {
            for step in 0..<count where x + step < size.width {
                var index = pattern[step / pixelsPerByte % pattern.count]
                if pixelsPerByte == 2 { index = step.isMultiple(of: 2) ? index >> 4 : index & 0x0F }
                indices[row * size.width + x + step] = index
            }
            x += count
        }

        let endOfRow: UInt8 = 0
        let endOfPicture: UInt8 = 1
        let jump: UInt8 = 2
        while row < size.height {
            try checkpoint()
            let pair = try take(2)
            switch (pair[0], pair[1]) {
            case (0, endOfRow):
                x = 0
                row += 1
            case (0, endOfPicture): return indices
            case (0, jump):
                let distance = try take(2)
                x += Int(distance[0])
                row += Int(distance[1])
            case (0, let count):
                let paddedLength = Int(count).dividedRoundingUp(by: 2 * pixelsPerByte) * 2
                draw(Int(count), repeating: try take(paddedLength))
            case (let count, let repeated): draw(Int(count), repeating: [repeated])
            }
        }
        return indices
    }
}

/// The bits of a pixel that hold one of its colours, or its alpha.
private struct BMPChannel {
    private let mask: Int
    private let shift: Int

    init(mask: Int) {
        self.mask = mask
        shift = mask.trailingZeroBitCount
    }

    /// Nil if the pixel has no such bits.
    func level(in pixel: Int) -> UInt8? {
        guard mask != 0 else { return nil }
        let most = mask >> shift
        let level = (pixel & mask) >> shift
        if most == UInt8.max { return UInt8(level) }
        return UInt8((level * Int(UInt8.max) + most / 2) / most)
    }
}
