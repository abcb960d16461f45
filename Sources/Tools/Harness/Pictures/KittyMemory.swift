import Foundation
import Imaging
import Support

/// The pictures that a kitty keeps. They are uploaded once, under an id, and then placed and deleted by that id.
struct KittyMemory {
    private struct Upload {
        let id: Int
        var text: [UInt8] = []
    }

    /// The protocol allows no more base64 in one command.
    private static let longestChunk: Int = 4096

    private(set) var held: [Int: SentPicture] = [:]
    private(set) var receivedCount: Int = 0
    private var placed: [Int: PlacedPicture] = [:]
    /// These are shown through placeholders in the text, and have no place of their own.
    private var placeholderIDs: Set<Int> = []
    private var upload: Upload?

    func pixel(x: Int, y: Int) -> Pixel? {
        for picture in placed.values {
            if let pixel = picture.pixel(x: x, y: y) { return pixel }
        }
        return nil
    }

    /// Does nothing unless the string is a well-formed command: `_G`, keys, a semicolon and a chunk.
    mutating func take(_ string: ArraySlice<UInt8>, cursor: CellPosition) {
        guard string.has("_G"), let semicolon = string.firstIndex(of: UInt8(ascii: ";")) else { return }
        let keys = string[..<semicolon].dropFirst("_G".count).keysAndValues
        let chunk = string[(semicolon + 1)...]
        guard chunk.count <= Self.longestChunk else { return }
        // The protocol allows no other command between the chunks of a picture.
        let isChunk = keys["a"] == nil
        guard isChunk || upload == nil else { return }
        switch keys["a"] {
        case "p": place(keys, at: cursor)
        case "d": delete(keys)
        default: continueUpload(keys, with: chunk)
        }
    }

    mutating func clear() {
        held = [:]
        placed = [:]
    }

    private mutating func place(_ keys: [String: String], at cursor: CellPosition) {
        guard let id = keys.number("i"), let picture = held[id] else { return }
        placed[id] = PlacedPicture(picture, at: cursor, width: keys.number("c") ?? 0, height: keys.number("r") ?? 0)
    }

    private mutating func delete(_ keys: [String: String]) {
        guard let id = keys.number("i") else { return }
        placed[id] = nil
        let freesPixels = keys["d"] == "I"
        guard freesPixels else { return }
        held[id] = nil
        // Older kitties free every picture that has no place, not only the one that is named.
        for other in held.keys where placed[other] == nil && !placeholderIDs.contains(other) {
            held[other] = nil
        }
    }

    /// Only the first chunk has an id, and all but the last say that there is more.
    private mutating func continueUpload(_ keys: [String: String], with chunk: ArraySlice<UInt8>) {
        if let id = keys.number("i") {
            upload = Upload(id: id)
            if keys["U"] == "1" { placeholderIDs.insert(id) }
        }
        upload?.text += chunk
        let hasMore = keys["m"] == "1"
        guard !hasMore, let finished = upload else { return }
        upload = nil
        let wasBrokenOff = chunk.isEmpty && !Self.isWholePNG(finished.text)
        guard !wasBrokenOff else { return }
        held[finished.id] = SentPicture(finished.text[...], encoding: .base64)
        receivedCount += 1
    }

    /// A PNG ends with the name of its last chunk and a checksum of four bytes.
    private static func isWholePNG(_ base64: [UInt8]) -> Bool {
        guard let file = Data(base64Encoded: Data(base64)) else { return false }
        return Array(file.suffix(8)).has("IEND")
    }
}
