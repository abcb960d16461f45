import Support

/// Takes the chosen fields out of each record in one pass, without making a string of any.
final class JSONFieldPicker {
    /// The path to one field, and what the latest record had there.
    private struct Slot {
        let path: UnsafeMutableRawBufferPointer
        let isKey: Bool
        let buffer: ByteBuffer = ByteBuffer()
        var found: RawBytes = .empty
    }

    /// The name, the picture and its small version.
    private let slots: UnsafeMutableBufferPointer<Slot> = .allocate(capacity: 3)
    private let isWholeWanted: Bool
    private let keyBuffer: ByteBuffer = ByteBuffer()

    init(_ choice: FieldChoice?) {
        isWholeWanted = choice?.name == JSONValue.wholeField
        for (index, field) in [choice?.name, choice?.address, choice?.small].enumerated() {
            let name = field.map { Array(($0 + ".").utf8) } ?? []
            let path = UnsafeMutableRawBufferPointer.allocate(byteCount: name.count, alignment: 1)
            path.copyBytes(from: name)
            slots.initializeElement(at: index, to: Slot(path: path, isKey: field == JSONValue.keyField))
        }
    }

    deinit {
        for slot in slots { slot.path.deallocate() }
        slots.deinitialize().deallocate()
    }

    @inline(__always)
    func pick(from scanner: inout JSONScanner, key: RawBytes?, depth: Int) throws(JSONScanner.Stop) {
        for index in 0..<3 { slots[index].found = slots[index].isKey ? key ?? .empty : .empty }
        guard try !scanner.peek().opensJSON else { return try descend(&scanner, live: 0b111, matched: 0, depth: depth) }
        // A bare string among records is an address, and its key is its name.
        let text = try scanner.scalar()
        (slots[0].found, slots[1].found) =
            slots[1].isKey ? (isWholeWanted ? text : .empty, key ?? text) : (key ?? .empty, text)
    }

    @inline(__always)
    func addRow(_ record: RawBytes, to sink: RowSink) throws {
        func value(_ index: Int) -> RawBytes {
            JSONScanner.unescaped(slots[index].found, using: slots[index].buffer).trimmed
        }
        try sink.add(record: record, name: value(0), address: value(1), small: value(2))
    }

    /// `live` has a bit for each slot whose path begins with the way here, which is `matched` bytes long.
    private func descend(_ scanner: inout JSONScanner, live: Int, matched: Int, depth: Int) throws(JSONScanner.Stop) {
        let (slots, keyBuffer) = (slots, keyBuffer)
        try scanner.forEachElement(depth: depth) { scanner, key, position throws(JSONScanner.Stop) in
            var name = key ?? .empty
            if key == nil || name.firstOf("\\", "\\", "\\", from: 0) < name.count {
                keyBuffer.count = 0
                if key == nil { keyBuffer.append(String(position + 1)) }
                name = key == nil ? keyBuffer.bytes : JSONScanner.unescaped(name, using: keyBuffer)
            }
            let end = matched + name.count
            var stillLive = 0
            for index in 0..<3 where live & 1 << index != 0 {
                let path = RawBytes(slots[index].path)
                if end < path.count, path[end].is("."), path.part(matched..<end).elementsEqual(name) {
                    stillLive |= 1 << index
                }
            }
            if try scanner.peek().opensJSON {
                return try stillLive == 0
                    ? scanner.skipValue(depth: depth + 1)
                    : descend(&scanner, live: stillLive, matched: end + 1, depth: depth + 1)
            }
            let text = try scanner.scalar()
            for index in 0..<3 where stillLive & 1 << index != 0 && slots[index].path.count == end + 1 {
                slots[index].found = text
            }
        }
    }
}
