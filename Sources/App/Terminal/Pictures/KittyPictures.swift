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
    private var held: [ObjectIdentifier: (id: Int, art: PixelArt)] = [:]
    /// Starting anywhere makes a clash with another pane's pictures unlikely.
    private var lastID: Int = Placeholder.ids.indices.randomElement() ?? 0
    private var shown: [Placement] = []

    init(usesPlaceholders: Bool, isInTmux: Bool) {
        self.usesPlaceholders = usesPlaceholders
        self.isInTmux = isInTmux
    }

    mutating func show(_ canvas: inout Canvas) -> (before: [UInt8], after: [UInt8]) {
        let wanted = canvas.placements
        let keys = Set(wanted.map { ObjectIdentifier($0.art) })
        defer { shown = wanted }
        var (sending, placing): ([UInt8], [UInt8]) = ([], [])
        for old in shown where !usesPlaceholders && !keys.contains(ObjectIdentifier(old.art)) {
            placing += held[ObjectIdentifier(old.art)].map { command("a=d,d=i,i=\($0.id)") } ?? []
        }
        for placement in wanted {
            let (key, area) = (ObjectIdentifier(placement.art), placement.area)
            let isNew = held[key] == nil
            if isNew { sending += send(placement) }
            guard let id = held[key]?.id else { continue }
            if usesPlaceholders {
                for row in 0..<area.height {
                    canvas.write(Placeholder.line(id: id, row: row, width: area.width), in: area.line(row))
                }
            } else if isNew || !shown.contains(placement) {
                placing +=
                    .moving(toColumn: area.x, row: area.y)
                    + command("a=p,i=\(id),p=1,c=\(area.width),r=\(area.height),C=1")
            }
        }
        // Asked to free one picture, older kitties free all that have no place. So they all go, and after the placing.
        let isOverBudget = held.values.reduce(0) { $0 + max(Self.leastCost, $1.art.painted.area * 4) } > Self.budget
        return (sending, placing.unnoticed + (isOverBudget ? free(keeping: keys) : []))
    }

    mutating func reset() -> [UInt8] {
        shown = []
        return free(keeping: [])
    }

    private mutating func free(keeping kept: Set<ObjectIdentifier>) -> [UInt8] {
        defer { held = held.filter { kept.contains($0.key) } }
        return held.filter { !kept.contains($0.key) }.values.flatMap { command("a=d,d=I,i=\($0.id)") }
    }

    private mutating func send(_ placement: Placement) -> [UInt8] {
        guard held.count < Placeholder.ids.count else { return [] }
        repeat {
            lastID = (lastID + 1) % Placeholder.ids.count
        } while held.values.contains { $0.id == Placeholder.ids[lastID] }
        let (id, art) = (Placeholder.ids[lastID], placement.art)
        held[ObjectIdentifier(art)] = (id, art)
        let action = usesPlaceholders ? "a=T,U=1,c=\(placement.area.width),r=\(placement.area.height)" : "a=t"
        return stride(from: 0, to: art.bytes.count, by: Self.chunkLength).flatMap { start in
            let more = "m=\(start + Self.chunkLength < art.bytes.count ? 1 : 0)"
            return command(
                start == 0 ? "\(action),f=100,i=\(id),\(more)" : more, art.bytes[start...].prefix(Self.chunkLength))
        }
    }

    /// `q=2` asks for no answer.
    private func command(_ keys: String, _ payload: ArraySlice<UInt8> = []) -> [UInt8] {
        let bytes = Array("\u{1B}_G\(keys),q=2;".utf8) + payload + "\u{1B}\\".utf8
        return isInTmux ? bytes.throughTmux : bytes
    }
}
