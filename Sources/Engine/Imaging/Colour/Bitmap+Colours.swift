import CLcms

extension Bitmap {
    /// Below this many pixels, building lcms2's fast tables takes longer than converting without them.
    private static let smallestAreaWorthTables: Int = 20_000

    /// Brings decoded pixels into sRGB. A profile that is broken, or is for other colours, counts as absent.
    mutating func convertToSRGB(as header: Decoding.Header) {
        let colours = header.colours
        var isConverted = apply(Self.open(header.profile), to: colours)
        if !isConverted { isConverted = apply(header.colourTags.makeProfile(for: colours), to: colours) }
        guard colours == .cmyk else { return }
        pixels.withUnsafeMutableBufferPointer { pixels in
            for index in pixels.indices {
                var pixel = pixels[index]
                if !isConverted { pixel = Self.roughRGB(ofInks: pixel) }
                // This channel held the black ink.
                pixel.w = Pixel.opaque
                pixels[index] = pixel
            }
        }
    }

    /// Each channel is the light that its ink lets through: 255 for no ink.
    private static func roughRGB(ofInks inks: Pixel) -> Pixel {
        let light = SIMD4<UInt16>(truncatingIfNeeded: inks)
        let throughBlack = light.w
        return Pixel(truncatingIfNeeded: light &* throughBlack / 255)
    }

    private static func open(_ profile: [UInt8]) -> cmsHPROFILE? {
        guard !profile.isEmpty else { return nil }
        return cmsOpenProfileFromMem(profile, UInt32(clamping: profile.count))
    }

    /// Closes the profile. False if it is of no use, and the pixels are as they were.
    private mutating func apply(_ source: cmsHPROFILE?, to colours: Decoding.Colours) -> Bool {
        guard let source else { return false }
        defer { cmsCloseProfile(source) }
        guard let target = cmsCreate_sRGBProfile() else { return false }
        defer { cmsCloseProfile(target) }

        var flags = cmsFLAGS_BLACKPOINTCOMPENSATION
        if size.area < Self.smallestAreaWorthTables { flags |= cmsFLAGS_NOOPTIMIZE }
        let intent = UInt32(INTENT_PERCEPTUAL)
        let transform = cmsCreateTransform(source, colours.layout, target, layout_rgba, intent, UInt32(flags))
        guard let transform else { return false }
        defer { cmsDeleteTransform(transform) }

        pixels.withUnsafeMutableBufferPointer { pixels in
            cmsDoTransform(transform, pixels.baseAddress, pixels.baseAddress, UInt32(pixels.count))
        }
        return true
    }
}

extension Decoding.Colours {
    /// How the decoders lay out such a pixel, in lcms2's terms.
    fileprivate var layout: cmsUInt32Number {
        switch self {
        case .rgb: layout_rgba
        case .grey: layout_padded_grey
        case .cmyk: layout_inverted_cmyk
        }
    }
}
