import Imaging
import Support

/// What a terminal keeps of the three pixel protocols.
struct PictureMemory {
    struct Placed {
        let picture: SentPicture
        let columns: Range<Int>
        let rows: Range<Int>

        func pixel(x: Int, y: Int) -> Pixel? {
            guard columns.contains(x), rows.contains(y), let bitmap = picture.bitmap else { return nil }
            return bitmap[
                (2 * (x - columns.lowerBound) + 1) * bitmap.size.width / (2 * columns.count),
                (2 * (y - rows.lowerBound) + 1) * bitmap.size.height / (2 * rows.count)]
        }
    }

    /// Sixel and iTerm2 pictures, in the order they came.
    private(set) var painted: [Placed] = []
    /// kitty's, by id.
    private(set) var held: [Int: SentPicture] = [:]
    private(set) var placed: [Int: Placed] = [:]
    private(set) var receivedCount: Int = 0
    private var virtual: Set<Int> = []
    private var upload: (id: Int, text: [UInt8])?

    /// Returns a picture that has been painted onto cells.
    mutating func take(_ string: ArraySlice<UInt8>, cursor: (x: Int, y: Int), cell: PixelSize) -> Placed? {
        func place(_ picture: SentPicture, _ columns: Int?, _ rows: Int?) -> Placed {
            Placed(
                picture: picture, columns: cursor.x..<cursor.x + (columns ?? 0), rows: cursor.y..<cursor.y + (rows ?? 0)
            )
        }
        if string.has("P"), let start = string.prefix(12).firstIndex(of: UInt8(ascii: "q")) {
            let picture = SentPicture(string[(start + 1)...], isSixel: true)
            painted.append(
                place(
                    picture, (picture.sixelSize.width + cell.width - 1) / cell.width,
                    (picture.sixelSize.height + cell.height - 1) / cell.height))
        } else if string.has("]1337;File="), let colon = string.firstIndex(of: UInt8(ascii: ":")) {
            let keys = Self.keys(string[..<colon])
            painted.append(
                place(
                    SentPicture(string[(colon + 1)...], isSixel: false), Int(keys["width"] ?? ""),
                    Int(keys["height"] ?? "")))
        } else {
            guard string.has("_G"), let end = string.firstIndex(of: UInt8(ascii: ";")), string[end...].count <= 4097
            else { return nil }
            let keys = Self.keys(string[..<end].dropFirst(2))
            let id = Int(keys["i"] ?? "") ?? 0
            switch keys["a"] {
            case "p": placed[id] = held[id].map { place($0, Int(keys["c"] ?? ""), Int(keys["r"] ?? "")) }
            case "d":
                placed[id] = nil
                // Older kitties free every picture that has no place, not only the one that is named.
                if keys["d"] == "I" {
                    held = held.filter { [placed, virtual] in
                        $0.key != id && (placed[$0.key] != nil || virtual.contains($0.key))
                    }
                }
            default:
                if keys["U"] == "1" { virtual.insert(id) }
                continueUpload(id: id, with: string[(end + 1)...], isLast: keys["m"] != "1")
            }
            return nil
        }
        receivedCount += 1
        return painted.last
    }

    /// kitty frees its pictures when the screen is cleared, and keeps those of each screen apart.
    mutating func clear() {
        (held, placed) = ([:], [:])
    }

    private mutating func continueUpload(id: Int, with text: ArraySlice<UInt8>, isLast: Bool) {
        if id != 0 { upload = (id, []) }
        upload?.text += text
        guard isLast, let (id, text) = upload.take() else { return }
        held[id] = SentPicture(text[...], isSixel: false)
        receivedCount += 1
    }

    private static func keys(_ text: ArraySlice<UInt8>) -> [String: String] {
        let pairs = String(utf8: text).split { $0 == "," || $0 == ";" }.map {
            $0.split(separator: "=").map(String.init)
        }
        return Dictionary(pairs.filter { $0.count == 2 }.map { ($0[0], $0[1]) }) { $1 }
    }
}
