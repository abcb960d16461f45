import CPictures

extension Bitmap {
    /// Brings decoded pixels into sRGB. A profile that is broken, or is for other colours, counts as absent.
    mutating func convertToSRGB(from colours: Decoding.Colours, profile: [UInt8]) {
        let isConverted = !profile.isEmpty && apply(profile, to: colours)
        guard colours == .cmyk else { return }
        for index in pixels.indices {
            // Each channel is 255 for no ink.
            let ink = SIMD4<UInt16>(truncatingIfNeeded: pixels[index])
            if !isConverted { pixels[index] = Pixel(truncatingIfNeeded: ink &* ink.w / 255) }
            pixels[index].w = 255
        }
    }

    private mutating func apply(_ profile: [UInt8], to colours: Decoding.Colours) -> Bool {
        guard let source = cmsOpenProfileFromMem(profile, UInt32(clamping: profile.count)) else { return false }
        defer { cmsCloseProfile(source) }
        guard let target = cmsCreate_sRGBProfile() else { return false }
        defer { cmsCloseProfile(target) }
        let layout = colours == .cmyk ? layout_inverted_cmyk : colours == .grey ? layout_padded_grey : layout_rgba
        // Building the fast tables takes longer than converting a thumbnail without them.
        let flags = cmsFLAGS_BLACKPOINTCOMPENSATION | (size.area < 20_000 ? cmsFLAGS_NOOPTIMIZE : 0)
        guard
            let transform = cmsCreateTransform(
                source, layout, target, layout_rgba, UInt32(INTENT_PERCEPTUAL), UInt32(flags))
        else { return false }
        defer { cmsDeleteTransform(transform) }
        pixels.withUnsafeMutableBytes {
            cmsDoTransform(transform, $0.baseAddress, $0.baseAddress, UInt32($0.count / 4))
        }
        return true
    }
}
