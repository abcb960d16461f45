import Support

/// Writes a binary property list as JSON, a little at a time. Foundation's reader would lose the order of its keys.
final class BinaryPropertyList: ByteSource {
    private struct Container {
        let references: Int
        let count: Int
        let isDictionary: Bool
        var next: Int = 0
    }

    private static let damaged: Failure = Failure("the binary property list is damaged or cut off")
    /// Objects are shared, so a tiny file can stand for an endless one. Real lists grow a few times over.
    private static let growthLimit: Int = 200

    /// It owns the bytes.
    private let input: ListInput
    private let offsetSize: Int
    private let referenceSize: Int
    private let objectCount: Int
    private let table: Int
    private let json: ByteBuffer = ByteBuffer()
    private var open: [Container] = []
    private var written: Int = 0

    init(_ input: ListInput) throws {
        let trailer = [(26, 1), (25, 1), (24, 8), (16, 8), (8, 8)].compactMap {
            input.pending.integer(at: input.pending.count - $0, size: $1)
        }
        guard trailer.count == 5, trailer.allSatisfy({ $0 <= input.pending.count }), (1...8).contains(trailer[0]),
            (1...8).contains(trailer[1])
        else { throw Self.damaged }
        (self.input, offsetSize, referenceSize, objectCount, table) = (
            input, trailer[0], trailer[1], trailer[2], trailer[4]
        )
        try write(object: trailer[3])
    }

    func isReady(by deadline: Seconds) -> Bool { true }

    func read() throws -> [UInt8] {
        while json.count < 1 << 16, let container = open.last {
            guard container.next < container.count else {
                json.append(UInt8(ascii: open.removeLast().isDictionary ? "}" : "]"))
                continue
            }
            open[open.count - 1].next += 1
            if container.next > 0 { json.append(UInt8(ascii: ",")) }
            for position in [container.next] + (container.isDictionary ? [container.count + container.next] : []) {
                if position >= container.count { json.append(UInt8(ascii: ":")) }
                try write(object: number(at: container.references + position * referenceSize, size: referenceSize))
            }
        }
        written += json.count
        guard written <= max(Limits.recordBytes, input.pending.count * Self.growthLimit) else {
            throw Failure("it unpacks to over the limit of \(Self.growthLimit) times its size")
        }
        return json.take()
    }

    private func number(at offset: Int, size: Int) throws -> Int {
        guard let value = input.pending.integer(at: offset, size: size), value <= input.pending.count else {
            throw Self.damaged
        }
        return value
    }

    private func write(object: Int) throws {
        let bytes = input.pending
        guard object < objectCount, case var start = try number(at: table + object * offsetSize, size: offsetSize),
            start + 1 < bytes.count
        else { throw Self.damaged }
        let (kind, small) = (bytes[start] >> 4, Int(bytes[start] & 15))
        var count = small
        start += 1
        if small == 15, kind >= 4 {
            let size = 1 << Int(bytes[start] & 3)
            count = try number(at: start + 1, size: size)
            start += 1 + size
        }
        switch kind {
        case 0: json.append(small == 9 ? "true" : small == 8 ? "false" : "null")
        case 1: json.append(bytes.integer(at: start, size: 1 << small).map(String.init) ?? "null")
        case 5, 6:
            guard count * Int(kind - 4) <= bytes.count - start else { throw Self.damaged }
            json.append(UInt8(ascii: "\""))
            if kind == 5 {
                json.appendEscaped(bytes.part(start..<start + count))
            } else {
                json.appendEscaped(
                    String(
                        decoding: (0..<count).map {
                            UInt16(bytes[start + 2 * $0]) << 8 | UInt16(bytes[start + 2 * $0 + 1])
                        }, as: UTF16.self))
            }
            json.append(UInt8(ascii: "\""))
        case 10, 12, 13:
            guard open.count < Limits.nesting else { throw Limits.nestedTooDeep }
            open.append(Container(references: start, count: count, isDictionary: kind == 13))
            json.append(UInt8(ascii: kind == 13 ? "{" : "["))
        default: json.append("null")
        }
    }
}
