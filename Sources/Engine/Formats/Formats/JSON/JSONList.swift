import Support

/// JSON and JSON Lines. The start of the document says where the records are; then it is read as a stream.
final class JSONList: ListFormat {
    static let names: [String] = ["json", "jsonl"]

    private let input: ListInput
    private let sink: RowSink
    private let steps: [RecordPlace.Step]
    private let picker: JSONFieldPicker
    private let key: ByteBuffer = ByteBuffer()
    private let unescapedKey: ByteBuffer = ByteBuffer()

    /// A line such as `[draft] harbour.jpg` is not JSON.
    static func recognises(_ start: RawBytes) -> Bool {
        let text = start.rest(from: start.skippingRemarks(from: 0)).trimmed
        guard let first = text.first else { return false }
        let second = text.rest(from: 1).trimmed.first ?? first
        if first.is("{") {
            return second.is("\"") || second.is("}") || second.is("{")
                || text.rest(from: 1).prefix { !$0.is("\n") }.allSatisfy { !$0.is("}") }
        }
        return first.is("[")
            && (second.opensJSON || second.is("\"") || second.is("]") || text.has("null", at: 1)
                || (second.isDigit && text.find(",") ?? .max < text.find("]") ?? .max))
    }

    static func read(_ input: ListInput, into sink: RowSink) throws {
        var judged: (count: Int, place: RecordPlace?) = (-1, nil)
        func place(in bytes: RawBytes) -> RecordPlace? {
            if judged.count != bytes.count {
                judged = (
                    bytes.count,
                    (try? JSONValue.values(in: bytes)).map { RecordPlace(in: $0, urlField: sink.options.urlField) }
                )
            }
            return judged.place
        }
        try input.sample(until: { place(in: $0)?.isCertain ?? true }, willDo: { place(in: $0)?.evidence ?? 0 >= 0.3 })
        let found = place(in: input.pending)
        let fields = found?.fields.filter { !$0.isEmpty } ?? []
        let choice = Result { fields.isEmpty ? nil : try FieldChoice(from: fields, options: sink.options) }
        let list = JSONList(input, sink, steps: found?.steps ?? [], choice: try? choice.get())
        guard let chosen = try? choice.get(),
            found?.records.allSatisfy({ $0.value.isArray && $0.value.elements.isEmpty }) == false
        else {
            // A fault in the document explains more than the lack of fields that it caused.
            if input.isAtEnd || found == nil { try list.forEachTopValue { try list.skip(depth: 0) } }
            _ = try choice.get()
            return
        }
        if chosen.address != JSONValue.wholeField { try sink.notice(chosen.summary) }
        sink.shape = .json(isLines: list.steps.isEmpty)
        try list.forEachTopValue { try list.walk(list.steps[...], hasKey: false) }
    }

    private init(_ input: ListInput, _ sink: RowSink, steps: [RecordPlace.Step], choice: FieldChoice?) {
        (self.input, self.sink, self.steps) = (input, sink, steps)
        picker = JSONFieldPicker(choice)
    }

    private func forEachTopValue(_ body: () throws -> Void) throws {
        repeat {
            while case let start = input.pending.skippingRemarks(from: 0), start < input.pending.count {
                // Only whole blank lines go, since a record of JSON Lines is kept as it was written.
                input.consume(input.pending.prefix(start).lastIndex(of: 0x0A).map { $0 + 1 } ?? 0)
                try body()
            }
        } while try input.fill()
    }

    private func walk(_ rest: ArraySlice<RecordPlace.Step>, hasKey: Bool) throws {
        let depth = steps.count - rest.count
        guard let step = rest.first else { return try readRecord(hasKey: hasKey) }
        guard try scan({ scanner throws(JSONScanner.Stop) in try scanner.peek() }).opensJSON else {
            return try skip(depth: depth)
        }
        try forEachElement(depth: depth) { isMember in
            if case .member(let name) = step,
                !isMember || JSONScanner.unescaped(key.bytes, using: unescapedKey).text != name
            {
                return try skip(depth: depth + 1)
            }
            try rest.count == 1 ? readRecord(hasKey: isMember) : walk(rest.dropFirst(), hasKey: isMember)
        }
    }

    /// What is passed over need not fit in memory.
    private func skip(depth: Int) throws {
        if try scan({ scanner throws(JSONScanner.Stop) in try scanner.peek() }).opensJSON {
            try forEachElement(depth: depth) { _ in try skip(depth: depth + 1) }
        } else {
            _ = try scan { scanner throws(JSONScanner.Stop) in try scanner.scalar() }
        }
    }

    /// A member's name is left in `key`.
    private func forEachElement(depth: Int, _ body: (_ isMember: Bool) throws -> Void) throws {
        guard depth < Limits.nesting else { throw input.problem(Limits.nestedTooDeep.description) }
        let (isObject, key) = (input.pending[0].is("{"), key)
        input.consume(1)
        var isFirst = true
        while try scan({ scanner throws(JSONScanner.Stop) in
            guard try scanner.hasElement(before: isObject ? "}" : "]", isFirst: isFirst) else { return false }
            key.count = 0
            if isObject { key.append(try scanner.key()) }
            return true
        }) {
            isFirst = false
            try body(isObject)
        }
    }

    private func readRecord(hasKey: Bool) throws {
        let (picker, depth, input) = (picker, steps.count, input)
        let record = try scan { scanner throws(JSONScanner.Stop) in
            if depth > 0 { _ = try scanner.peek() }
            let start = scanner.position
            try picker.pick(from: &scanner, key: hasKey ? key.bytes : nil, depth: depth)
            if depth == 0 {
                let rest = scanner.bytes.rest(from: scanner.position)
                let blank = rest.prefix { $0.isSpace && !$0.is("\n") }.count
                if blank == rest.count, !input.isAtEnd { throw .unfinished }
                scanner.position += blank + (rest.has("\n", at: blank) ? 1 : 0)
            }
            return scanner.bytes.part(start..<scanner.position)
        }
        try picker.addRow(record, to: sink)
    }

    /// Runs a step on what is pending, again with more until it is all there, and consumes what it passed.
    @inline(__always)
    private func scan<Found>(_ step: (inout JSONScanner) throws(JSONScanner.Stop) -> Found) throws -> Found {
        var isLastTry = false
        while true {
            var scanner = JSONScanner(bytes: input.pending)
            do throws(JSONScanner.Stop) {
                let found = try step(&scanner)
                input.consume(scanner.position)
                return found
            } catch {
                if case .invalid(let cause, let offset) = error { throw input.problem(cause, at: offset) }
                if isLastTry { throw input.problem("the list is cut off", at: input.pending.trimmed.count) }
                isLastTry = try !input.fill()
            }
        }
    }
}
