import Graphics
import Support

/// The kitty protocol: the terminal holds each picture under an id, so one that moves or returns is not sent again.
struct KittyPictures: PictureLayer {
    /// In decoded bytes, and well under the 320 MB that kitty keeps.
    private static let budget: Int = 64_000_000
    /// Counting every picture as at least this keeps their number below the ids there are.
    private static let leastCost: Int = 200_000
    private static let chunkLength: Int = 4096

    private let usesPlaceholders: Bool
    private let isInTmux: Bool
    /// Each entry keeps its picture alive, so that no other can come to have its address.
    private var held: RecentlyUsed<ObjectIdentifier, PixelArt> = RecentlyUsed(budget: budget)
    private var ids: [ObjectIdentifier: Int] = [:]
    /// Starting anywhere makes a clash with another pane's pictures unlikely.
    private var lastID: Int = Placeholder.ids.indices.randomElement() ?? 0
    private var shown: [Placement] = []

    init(usesPlaceholders: Bool, isInTmux: Bool) {
        self.usesPlaceholders = usesPlaceholders
        self.isInTmux = isInTmux
    }

    mutating func show(_ canvas: inout Canvas) -> (before: [UInt8], after: [UInt8]) {
        let wanted = Array(canvas.placements.prefix(Placeholder.ids.count / 2))
        let keys = Set(wanted.map { ObjectIdentifier($0.art) })
        defer { shown = wanted }
        var (sending, placing): ([UInt8], [UInt8]) = ([], [])
        for old in shown where !usesPlaceholders && !keys.contains(ObjectIdentifier(old.art)) {
            placing += ids[ObjectIdentifier(old.art)].map { command("a=d,d=i,i=\($0)") } ?? []
        }
        for placement in wanted {
            let (key, area) = (ObjectIdentifier(placement.art), placement.area)
            if held.use(key) == nil { sending += send(placement, keeping: keys) }
            guard let id = ids[key] else { continue }
            if usesPlaceholders {
                for row in 0..<area.height {
                    canvas.write(Placeholder.line(id: id, row: row, width: area.width), in: area.line(row))
                }
            } else if !shown.contains(placement) {
                placing +=
                    .moving(toColumn: area.x, row: area.y)
                    + command("a=p,i=\(id),p=1,c=\(area.width),r=\(area.height),C=1")
            }
        }
        return (sending, placing.unnoticed)
    }

    mutating func reset() -> [UInt8] {
        defer { self = KittyPictures(usesPlaceholders: usesPlaceholders, isInTmux: isInTmux) }
        return ids.values.flatMap { command("a=d,d=I,i=\($0)") }
    }

    private mutating func send(_ placement: Placement, keeping pinned: Set<ObjectIdentifier>) -> [UInt8] {
        let (art, key) = (placement.art, ObjectIdentifier(placement.art))
        let evicted = held.insert(
            art, for: key, cost: max(Self.leastCost, art.painted.area * 4), isPinned: pinned.contains)
        var bytes = evicted.compactMap { ids.removeValue(forKey: $0) }.flatMap { command("a=d,d=I,i=\($0)") }
        repeat { lastID = (lastID + 1) % Placeholder.ids.count } while ids.values.contains(Placeholder.ids[lastID])
        ids[key] = Placeholder.ids[lastID]
        let action = usesPlaceholders ? "a=T,U=1,c=\(placement.area.width),r=\(placement.area.height)" : "a=t"
        for start in stride(from: 0, to: art.bytes.count, by: Self.chunkLength) {
            let more = "m=\(start + Self.chunkLength < art.bytes.count ? 1 : 0)"
            bytes += command(
                start == 0 ? "\(action),f=100,i=\(Placeholder.ids[lastID]),\(more)" : more,
                art.bytes[start...].prefix(Self.chunkLength))
        }
        return bytes
    }

    /// `q=2` asks for no answer.
    private func command(_ keys: String, _ payload: ArraySlice<UInt8> = []) -> [UInt8] {
        let bytes = Array("\u{1B}_G\(keys),q=2;".utf8) + payload + "\u{1B}\\".utf8
        return isInTmux ? bytes.throughTmux : bytes
    }
}
