import Platform
import Support

enum LocalFile {
    /// The budget has no room for the file just now.
    struct NoRoom: Error {}

    /// The file as it is at each moment.
    private final class Flow: ByteFlow {
        private let file: Descriptor

        init(_ file: Descriptor) {
            self.file = file
        }

        func read(for reading: Reading) throws -> [UInt8] {
            try file.read(upTo: DiskFile.largestRead) ?? []
        }
    }

    static func open(_ path: String) throws -> Content {
        let looksLikeFileName = Files.name(of: path).contains(".")
        guard looksLikeFileName || Files.exists(path) else { throw Failure("not a URL, and no such file") }
        let (file, status) = try Files.openRegular(path)
        return Content(size: status.size, flow: Flow(file))
    }

    /// Reads no more of the content than the portion needs.
    static func read(_ content: Content, portion: Portion, share: ByteBudget.Share, for reading: Reading) throws
        -> Payload
    {
        guard content.size <= Limits.pictureBytes else { throw Limits.pictureTooLarge }
        var payload = Payload()
        payload.total = content.size
        payload.share = share
        while payload.bytes.count < content.size {
            let chunk = try content.flow.read(for: reading)
            if chunk.isEmpty { break }
            try reading.checkpoint()
            try payload.appendToPicture(chunk)
            reading.noteProgress(payload.bytes.count, content.size)
            if payload.covers(portion), !payload.isNearlyWhole { return payload }
            switch share.claim(having: payload.bytes.count, of: content.size) {
            case .small: break
            case .granted(let size): payload.makeRoom(for: size)
            case .refused: throw NoRoom()
            }
        }
        payload.isWhole = true
        return payload
    }
}
