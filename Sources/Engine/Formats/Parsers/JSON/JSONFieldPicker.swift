import Support

/// Takes the chosen fields out of each record in one pass, without making a string of any.
final class JSONFieldPicker {
    /// One chosen field, and what the latest record had there.
    private struct Slot {
        /// With a dot after each step, as in `urls.full.`. Empty if no field was chosen.
        let path: UnsafeMutableRawBufferPointer
        /// Whether the field is the record's own key in a map.
        let isKey: Bool
        let buffer: ByteBuffer = ByteBuffer()
        /// Still with its escapes.
        var found: RawBytes = .empty

        init(field: String?) {
            var bytes: [UInt8] = []
            if let field { bytes = Array("\(field).".utf8) }
            path = .allocate(byteCount: bytes.count, alignment: 1)
            path.copyBytes(from: bytes)
            isKey = field == JSONValue.keyField
        }
    }

    /// Some of the slots. It is a number of 32 bits, since one is made for every member of every record.
    private struct SlotSet: OptionSet {
        static var all: SlotSet { SlotSet(rawValue: .max) }

        let rawValue: UInt32

        static func slot(_ index: Int) -> SlotSet { SlotSet(rawValue: 1 << index) }
    }

    static let mostFurtherFields: Int = UInt32.bitWidth - firstFurtherSlot

    private static let nameSlot: Int = 0
    private static let addressSlot: Int = 1
    private static let thumbnailSlot: Int = 2
    private static let firstFurtherSlot: Int = 3

    /// Not an array, whose every change would be checked for sharing.
    private let slots: UnsafeMutableBufferPointer<Slot>
    private let isNamedByWholeValue: Bool
    private let stepBuffer: ByteBuffer = ByteBuffer()

    /// Each field is given by its path. `further` are those that a `RowMaker` may ask for.
    init(name: String?, address: String? = nil, thumbnail: String? = nil, further: [String?] = []) {
        isNamedByWholeValue = name == JSONValue.wholeField
        let fields = [name, address, thumbnail] + further
        slots = .allocate(capacity: fields.count)
        for (index, field) in fields.enumerated() {
            slots.initializeElement(at: index, to: Slot(field: field))
        }
    }

    deinit {
        for slot in slots {
            slot.path.deallocate()
        }
        slots.deinitialize().deallocate()
    }

    /// Scans the record that comes next. `key` is its name, if it is in a map.
    @inline(__always)
    func pick(from scanner: inout JSONScanner, key: RawBytes?, depth: Int) throws(JSONScanner.Stop) {
        for index in 0..<slots.count {
            slots[index].found = .empty
            if let key, slots[index].isKey { slots[index].found = key }
        }
        if try scanner.peek().opensCollection {
            try descend(&scanner, candidates: .all, pathLength: 0, depth: depth)
        } else {
            pick(bare: try scanner.scalar(), key: key)
        }
    }

    /// Of the record that was last scanned.
    @inline(__always)
    var name: RawBytes { value(in: Self.nameSlot) }

    /// Of the same record. Nil for a null, and for a field that it lacks.
    @inline(__always)
    func further(_ index: Int) -> RawBytes? {
        let slot = Self.firstFurtherSlot + index
        // An empty string lies somewhere in the record, and those two do not.
        return slots[slot].found.baseAddress == nil ? nil : value(in: slot)
    }

    /// Adds the record that was last scanned.
    @inline(__always)
    func addRow(_ record: RawBytes, named name: RawBytes, to rows: RowMaker) throws {
        try rows.add(
            record: record, name: name, address: value(in: Self.addressSlot), thumbnail: value(in: Self.thumbnailSlot),
            further: { value(in: Self.firstFurtherSlot + $0) })
    }

    @inline(__always)
    private func value(in slot: Int) -> RawBytes {
        JSONEscapes.decode(slots[slot].found, using: slots[slot].buffer).trimmed
    }

    /// A bare string among records is an address and its key is its name, unless the keys are the addresses.
    @inline(__always)
    private func pick(bare text: RawBytes, key: RawBytes?) {
        if slots[Self.addressSlot].isKey {
            slots[Self.nameSlot].found = isNamedByWholeValue ? text : .empty
            slots[Self.addressSlot].found = key ?? text
        } else {
            slots[Self.nameSlot].found = key ?? .empty
            slots[Self.addressSlot].found = text
        }
    }

    /// `candidates` are the slots whose paths begin with the way here, which is `pathLength` bytes long.
    private func descend(
        _ scanner: inout JSONScanner, candidates: SlotSet, pathLength: Int, depth: Int
    ) throws(JSONScanner.Stop) {
        try scanner.forEachElement(depth: depth) { scanner, key, position throws(JSONScanner.Stop) in
            let step = step(forKey: key, position: position)
            let remaining = narrow(candidates, toThoseWith: step, at: pathLength)
            let lengthWithStep = pathLength + step.count + 1

            if try !scanner.peek().opensCollection {
                let text = try scanner.scalar()
                for index in 0..<slots.count where remaining.contains(.slot(index)) {
                    if slots[index].path.count == lengthWithStep { slots[index].found = text }
                }
            } else if remaining.isEmpty {
                try scanner.skipValue(depth: depth + 1)
            } else {
                try descend(&scanner, candidates: remaining, pathLength: lengthWithStep, depth: depth + 1)
            }
        }
    }

    /// What a path calls an element: its key, or its number from 1.
    @inline(__always)
    private func step(forKey key: RawBytes?, position: Int) -> RawBytes {
        if let key { return JSONEscapes.decode(key, using: stepBuffer) }
        stepBuffer.removeAll()
        stepBuffer.append(String(position + 1))
        return stepBuffer.bytes
    }

    @inline(__always)
    private func narrow(_ candidates: SlotSet, toThoseWith step: RawBytes, at start: Int) -> SlotSet {
        let end = start + step.count
        var remaining = SlotSet()
        for index in 0..<slots.count where candidates.contains(.slot(index)) {
            let path = RawBytes(slots[index].path)
            guard end < path.count, path[end].is(".") else { continue }
            if path.part(start..<end).elementsEqual(step) { remaining.formUnion(.slot(index)) }
        }
        return remaining
    }
}
