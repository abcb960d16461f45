import ScreenBasics

/// The commands of the kitty graphics protocol, as bytes.
struct KittyCommands {
    /// The most base64 that the protocol allows in one command.
    static let chunkLength: Int = 4096
    /// The protocol's number for PNG.
    private static let pngFormat: Int = 100

    let isInTmux: Bool

    /// Sends a picture, or a part that starts with a whole chunk, to be shown by `place`.
    func transmit(_ base64: [UInt8], part: Range<Int>, id: Int) -> [UInt8] {
        inChunks(base64, part: part, id: id, action: "a=t")
    }

    /// The same, to be shown wherever there are placeholders with its id.
    func transmit(_ base64: [UInt8], part: Range<Int>, id: Int, forPlaceholdersIn area: Rect) -> [UInt8] {
        inChunks(base64, part: part, id: id, action: "a=T,U=1,c=\(area.width),r=\(area.height)")
    }

    /// A last chunk that comes too soon. Half a PNG does not load, so the terminal drops it.
    /// The protocol's own way, a deletion, is known only to the newest terminals.
    func breakOffTransmission() -> [UInt8] {
        command("m=0")
    }

    /// `p=1` replaces the picture's earlier place, and `C=1` leaves the cursor alone.
    func place(id: Int, in area: Rect) -> [UInt8] {
        let move = EscapeSequence.move(toColumn: area.x, row: area.y)
        return move + command("a=p,i=\(id),p=1,c=\(area.width),r=\(area.height),C=1")
    }

    /// Takes a picture off the screen. The terminal still holds it.
    func hide(id: Int) -> [UInt8] {
        command("a=d,d=i,i=\(id)")
    }

    func free(id: Int) -> [UInt8] {
        command("a=d,d=I,i=\(id)")
    }

    private func inChunks(_ base64: [UInt8], part: Range<Int>, id: Int, action: String) -> [UInt8] {
        var bytes: [UInt8] = []
        for start in stride(from: part.lowerBound, to: part.upperBound, by: Self.chunkLength) {
            let chunk = base64[start...].prefix(Self.chunkLength)
            let hasMore = chunk.endIndex < base64.count
            var keys = hasMore ? "m=1" : "m=0"
            if start == 0 { keys = "\(action),f=\(Self.pngFormat),i=\(id),\(keys)" }
            bytes += command(keys, payload: chunk)
        }
        return bytes
    }

    /// `q=2` asks for no answer.
    private func command(_ keys: String, payload: ArraySlice<UInt8> = []) -> [UInt8] {
        var bytes = Array("\u{1B}_G\(keys),q=2;".utf8)
        bytes += payload
        bytes += EscapeSequence.stringEnd
        return isInTmux ? EscapeSequence.throughTmux(bytes) : bytes
    }
}
