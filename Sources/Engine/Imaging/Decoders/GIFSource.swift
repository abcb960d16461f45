import CGif
import Support

/// A file in memory, as giflib reads it. It has to outlive what it opens.
final class GIFSource {
    private var unread: ArraySlice<UInt8>

    init(_ bytes: [UInt8]) {
        unread = bytes[...]
    }

    static func failure(_ code: Int32) -> Failure {
        let format = PictureFormat.gif
        if code == D_GIF_ERR_READ_FAILED || code == D_GIF_ERR_EOF_TOO_SOON { return format.cutOff }
        if code == D_GIF_ERR_NOT_ENOUGH_MEM { return format.outOfMemory }
        guard let words = GifErrorString(code) else { return format.damaged("unknown fault") }
        return format.damaged(String(cString: words))
    }

    func open() throws -> UnsafeMutablePointer<GifFileType> {
        // A C callback can capture nothing, so it finds this source again through the file.
        let supply: InputFunc = { file, buffer, count in
            guard let context = file?.pointee.UserData else { return 0 }
            let source = Unmanaged<GIFSource>.fromOpaque(context).takeUnretainedValue()
            return Int32(source.fill(UnsafeMutableBufferPointer(start: buffer, count: Int(count))))
        }
        var code: Int32 = 0
        guard let file = DGifOpen(Unmanaged.passUnretained(self).toOpaque(), supply, &code) else {
            throw unread.isEmpty ? PictureFormat.gif.cutOff : Self.failure(code)
        }
        return file
    }

    /// Returns how many bytes there were.
    private func fill(_ buffer: UnsafeMutableBufferPointer<UInt8>) -> Int {
        let supplied = unread.prefix(buffer.count)
        _ = buffer.update(fromContentsOf: supplied)
        unread = unread.dropFirst(supplied.count)
        return supplied.count
    }
}
