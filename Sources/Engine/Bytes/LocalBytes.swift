import Catalog
import Foundation
import Networking
import Platform
import Support

/// Pictures that need no network. They are never kept, so a file that has changed is read as it is now.
enum LocalBytes {
    static func read(_ location: PictureRef, portion: Portion, checkpoint: Checkpoint) throws -> Payload {
        try checkpoint()
        switch location {
        case .file(let path): return try read(path: path, portion: portion, checkpoint: checkpoint)
        case .inline(let text): return Payload(whole: try decode(dataURL: Array(text.utf8)))
        case .invalid(let reason): throw Failure(reason)
        case .web: throw Failure("not a local picture")
        }
    }

    private static func read(path: String, portion: Portion, checkpoint: Checkpoint) throws -> Payload {
        guard Files.exists(path) || Files.name(of: path).contains(".") else {
            throw Failure("not a URL, and no such file")
        }
        let (file, status) = try Files.openRegular(path)
        guard status.size <= Limits.pictureBytes else { throw Limits.pictureTooLarge }
        var payload = Payload()
        payload.total = status.size

        while payload.bytes.count < status.size, let more = try file.read(upTo: 1 << 17), !more.isEmpty {
            try checkpoint()
            payload.append(more)
            if payload.covers(portion), !payload.isNearlyWhole { return payload }
        }
        payload.isWhole = true
        return payload
    }

    private static func decode(dataURL: [UInt8]) throws -> [UInt8] {
        guard let comma = dataURL.firstIndex(of: UInt8(ascii: ",")) else {
            throw Failure("a data: URL without a comma")
        }
        let content = PercentEscapes.decode(dataURL[(comma + 1)...])
        guard String(utf8: dataURL[..<comma]).lowercased().hasSuffix(";base64") else { return content }
        var digits = content.filter { !$0.isSpace && $0 != UInt8(ascii: "=") }
        digits += repeatElement(UInt8(ascii: "="), count: (4 - digits.count % 4) % 4)
        guard let data = Data(base64Encoded: Data(digits)) else { throw Failure("a data: URL with invalid base64") }
        return Array(data)
    }
}
