import CPictures
import Support

extension Decoding {
    private typealias File = UnsafeMutablePointer<GifFileType>

    func runGIF(on bytes: [UInt8]) throws {
        var unread = bytes[...]
        var code: Int32 = 0
        try withUnsafeMutablePointer(to: &unread) { source in
            let opened = DGifOpen(
                source,
                { file, buffer, count in
                    guard let unread = file?.pointee.UserData?.assumingMemoryBound(to: ArraySlice<UInt8>.self) else {
                        return 0
                    }
                    let taken = UnsafeMutableBufferPointer(start: buffer, count: Int(count)).update(
                        fromContentsOf: unread.pointee.prefix(Int(count)))
                    unread.pointee = unread.pointee.dropFirst(taken)
                    return Int32(taken)
                }, &code)
            guard let file = opened else { throw source.pointee.isEmpty ? cutOff : failure(code) }
            defer { DGifCloseFile(file, nil) }
            try decodeFrame(of: file, transparent: try skipToFirstFrame(of: file))
        }
    }

    /// Returns the frame's transparent colour, if it has one.
    private func skipToFirstFrame(of file: File) throws -> Int? {
        var transparent: Int?
        var record = UNDEFINED_RECORD_TYPE
        while true {
            try check(DGifGetRecordType(file, &record), file)
            if record == IMAGE_DESC_RECORD_TYPE { return transparent }
            guard record == EXTENSION_RECORD_TYPE else { throw damaged("it has no frame") }
            var (kind, block): (Int32, UnsafeMutablePointer<GifByteType>?) = (0, nil)
            try check(DGifGetExtension(file, &kind, &block), file)
            if kind == GRAPHICS_EXT_FUNC_CODE, let block, block[0] == 4 {
                transparent = block[1] & 1 == 1 ? Int(block[4]) : nil
            }
            while block != nil { try check(DGifGetExtensionNext(file, &block), file) }
        }
    }

    private func decodeFrame(of file: File, transparent: Int?) throws {
        try check(DGifGetImageDesc(file), file)
        let frame = file.pointee.Image
        let size = PixelSize(Int(frame.Width), Int(frame.Height))
        guard size.area > 0, let map = (frame.ColorMap ?? file.pointee.SColorMap)?.pointee else {
            throw damaged("it has no pixels or no colours")
        }
        let canvas = PixelSize(
            Int(max(file.pointee.SWidth, frame.Left + frame.Width)),
            Int(max(file.pointee.SHeight, frame.Top + frame.Height)))
        try accept(Header(size: canvas, workingMemory: size.area))
        let palette = (0..<256).map { index in
            index == transparent
                ? .zero
                : index < map.ColorCount
                    ? Pixel(map.Colors[index].Red, map.Colors[index].Green, map.Colors[index].Blue, 255)
                    : Pixel(0, 0, 0, 255)
        }
        var indices = [UInt8](repeating: 0, count: size.area)
        for (first, step) in frame.Interlace ? [(0, 8), (4, 8), (2, 4), (1, 2)] : [(0, 1)] {
            for y in stride(from: first, to: size.height, by: step) {
                try check(
                    indices.withUnsafeMutableBufferPointer {
                        DGifGetLine(file, $0.baseAddress?.advanced(by: y * size.width), frame.Width)
                    }, file)
            }
        }
        try addRows(of: canvas, frameAt: (Int(frame.Left), Int(frame.Top)), size: size) {
            palette[Int(indices[$1 * size.width + $0])]
        }
    }

    private func check(_ status: Int32, _ file: File) throws {
        try checkpoint()
        if status == GIF_ERROR { throw failure(file.pointee.Error) }
    }

    private func failure(_ code: Int32) -> Failure {
        code == D_GIF_ERR_READ_FAILED || code == D_GIF_ERR_EOF_TOO_SOON
            ? cutOff : damaged(GifErrorString(code).map { String(cString: $0) } ?? "unknown fault")
    }
}
