import Graphics
import Imaging
import ScreenBasics

/// The kitty protocol: the terminal holds each picture under an id, so one that moves or returns is not sent again.
struct KittyPictures: PictureLayer {
    private struct HeldPicture {
        let id: Int
        /// Kept alive, so that no other picture can come to have its address.
        let art: PixelArt

        var cost: Int { max(leastCost, art.painted.area * MemoryLayout<Pixel>.size) }
    }

    /// Text may come between the chunks of a picture, but no other command.
    private struct Upload {
        let picture: HeldPicture
        var sentCount: Int = 0
    }

    /// In decoded bytes, and well under the 320 MB that kitty keeps.
    private static let budget: Int = 64_000_000
    /// Counting every picture as at least this keeps their number below the ids there are.
    private static let leastCost: Int = 200_000

    private let usesPlaceholders: Bool
    private let commands: KittyCommands
    private var held: [ObjectIdentifier: HeldPicture] = [:]
    /// Starting anywhere makes a clash with another pane's pictures unlikely.
    private var lastIDIndex: Int = Placeholder.ids.indices.randomElement() ?? 0
    private var shown: [Placement] = []
    private var unfinished: Upload?

    init(usesPlaceholders: Bool, isInTmux: Bool) {
        self.usesPlaceholders = usesPlaceholders
        commands = KittyCommands(isInTmux: isInTmux)
    }

    mutating func show(_ canvas: inout Canvas) -> PictureBytes {
        let wanted = canvas.placements
        let wantedKeys = Set(wanted.map { ObjectIdentifier($0.art) })
        var sending: [UInt8] = []
        // Placeholders are text, and a picture goes when they do.
        var placing = usesPlaceholders ? [] : hideShown(except: wantedKeys)

        for placement in wanted {
            let isNew = id(of: placement) == nil
            if isNew { sending += send(placement, atMost: placement.art.bytes.count) }
            guard let id = id(of: placement) else { continue }
            if usesPlaceholders {
                canvas.writePlaceholders(id: id, in: placement.area)
            } else if isNew || !shown.contains(placement) {
                placing += commands.place(id: id, in: placement.area)
            }
        }
        shown = wanted

        var afterText = EscapeSequence.keepingCursor(placing)
        // Asked to free one picture, older kitties free all that have no place. So they all go, and after the placing.
        if isOverBudget, unfinished == nil { afterText += freeHeld(except: wantedKeys) }
        if !afterText.isEmpty { sending += breakOffUpload() }
        return PictureBytes(beforeText: sending, afterText: afterText)
    }

    mutating func reset() -> [UInt8] {
        shown = []
        return breakOffUpload() + freeHeld(except: [])
    }

    func cost(of placement: Placement) -> Int {
        id(of: placement) == nil ? placement.art.bytes.count : 0
    }

    mutating func upload(_ placement: Placement, atMost byteCount: Int) -> [UInt8]? {
        let chunkCount = max(1, byteCount / KittyCommands.chunkLength)
        return send(placement, atMost: chunkCount * KittyCommands.chunkLength)
    }

    func isUploading(_ placement: Placement) -> Bool {
        unfinished?.picture.art === placement.art
    }

    private var isOverBudget: Bool {
        held.values.reduce(0) { $0 + $1.cost } > Self.budget
    }

    /// Nil unless the terminal holds the picture.
    private func id(of placement: Placement) -> Int? {
        held[ObjectIdentifier(placement.art)]?.id
    }

    private func hideShown(except kept: Set<ObjectIdentifier>) -> [UInt8] {
        var bytes: [UInt8] = []
        for placement in shown where !kept.contains(ObjectIdentifier(placement.art)) {
            if let id = id(of: placement) { bytes += commands.hide(id: id) }
        }
        return bytes
    }

    private mutating func freeHeld(except kept: Set<ObjectIdentifier>) -> [UInt8] {
        var bytes: [UInt8] = []
        for (key, picture) in held where !kept.contains(key) {
            bytes += commands.free(id: picture.id)
            held[key] = nil
        }
        return bytes
    }

    /// Goes on from where its upload has got to. The terminal holds the picture once the last byte is sent.
    private mutating func send(_ placement: Placement, atMost byteCount: Int) -> [UInt8] {
        let art = placement.art
        var bytes: [UInt8] = []
        if !isUploading(placement) {
            bytes += breakOffUpload()
            if let id = takeUnusedID() { unfinished = Upload(picture: HeldPicture(id: id, art: art)) }
        }
        guard let upload = unfinished else { return bytes }

        let part = upload.sentCount..<min(upload.sentCount + byteCount, art.bytes.count)
        if usesPlaceholders {
            bytes += commands.transmit(art.bytes, part: part, id: upload.picture.id, forPlaceholdersIn: placement.area)
        } else {
            bytes += commands.transmit(art.bytes, part: part, id: upload.picture.id)
        }
        unfinished?.sentCount = part.upperBound
        if part.upperBound == art.bytes.count {
            held[ObjectIdentifier(art)] = upload.picture
            unfinished = nil
        }
        return bytes
    }

    private mutating func breakOffUpload() -> [UInt8] {
        guard unfinished != nil else { return [] }
        unfinished = nil
        return commands.breakOffTransmission()
    }

    private mutating func takeUnusedID() -> Int? {
        let ids = Placeholder.ids
        guard held.count < ids.count else { return nil }
        repeat {
            lastIDIndex = (lastIDIndex + 1) % ids.count
        } while held.values.contains { $0.id == ids[lastIDIndex] }
        return ids[lastIDIndex]
    }
}
