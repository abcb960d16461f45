extension Decoding {
    enum Colours { case rgb, grey, cmyk }

    /// What a decoder knows before the first pixel.
    struct Header {
        let size: PixelSize
        var colours: Colours = .rgb
        var hasAlpha: Bool = true
        /// Whether a sample has more than eight bits, and the decoder could give them all.
        var isDeep: Bool = false
        /// What the decoder will allocate.
        var workingMemory: Int = 0
        var memoryFreedBeforeRows: Int = 0
        var profile: [UInt8] = []
        var colourTags: ColourTags = ColourTags()
        var exif: [UInt8] = []
        /// For a file that says so outside an EXIF block.
        var orientation: Orientation?
    }
}
