import Platform
import Support

enum LocalFile {
    /// The budget has no room for the file just now.
    struct NoRoom: Error {}

    /// Small enough to notice a cancel at once, and to stop soon after a thumbnail's bytes.
    private static let chunkSize: Int = 131_072

    /// Reads no more of the file than the portion needs.
    static func read(_ path: String, portion: Portion, share: ByteBudget.Share, checkpoint: Checkpoint) throws
        -> Payload
    {
        let looksLikeFileName = Files.name(of: path).contains(".")
        guard looksLikeFileName || Files.exists(path) else { throw Failure("not a URL, and no such file") }
        let (file, status) = try Files.openRegular(path)
        guard status.size <= Limits.pictureBytes else { throw Limits.pictureTooLarge }

        var payload = Payload()
        payload.total = status.size
        payload.share = share
        while payload.bytes.count < status.size {
            guard let chunk = try file.read(upTo: chunkSize), !chunk.isEmpty else { break }
            try checkpoint()
            try payload.appendToPicture(chunk)
            if payload.covers(portion), !payload.isNearlyWhole { return payload }
            switch share.claim(having: payload.bytes.count, of: status.size) {
            case .small: break
            case .granted(let size): payload.makeRoom(for: size)
            case .refused: throw NoRoom()
            }
        }
        payload.isWhole = true
        return payload
    }
}
