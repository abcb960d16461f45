import Support

/// Moves through a JSON document as it arrives. What is passed over need not fit in memory.
struct JSONStream {
    let input: ListInput
    private let key: ByteBuffer = ByteBuffer()

    init(_ input: ListInput) {
        self.input = input
    }

    /// Calls `body` at each value at the top of the document. It has to consume that value.
    func forEachTopValue(_ body: () throws -> Void) throws {
        while true {
            let start = input.pending.skippingRemarks(from: 0)
            guard start < input.pending.count else {
                guard try input.fill() else { return }
                continue
            }
            // Only whole blank lines go, since a record of JSON Lines is kept as it was written.
            if let lineBreak = input.pending.prefix(start).lastIndex(of: UInt8(ascii: "\n")) {
                input.consume(lineBreak + 1)
            }
            try body()
        }
    }

    /// Throws at the first fault in the rest of the document.
    func checkToEnd() throws {
        try forEachTopValue { try skipValue(depth: 0) }
    }

    /// Moves to the next value, and says whether it is an array or an object.
    func moveToCollection() throws -> Bool {
        let next = try scan { scanner throws(JSONScanner.Stop) in try scanner.peek() }
        return next.opensCollection
    }

    func skipValue(depth: Int) throws {
        if try moveToCollection() {
            try forEachElement(depth: depth) { _ in try skipValue(depth: depth + 1) }
        } else {
            _ = try scan { scanner throws(JSONScanner.Stop) in try scanner.scalar() }
        }
    }

    /// Calls `body` at each element of the collection that starts here. It has to consume that element.
    /// A member's key has its escapes, and is valid until the stream comes to another.
    func forEachElement(depth: Int, _ body: (_ key: RawBytes?) throws -> Void) throws {
        guard depth < Limits.nesting else { throw input.problem(Limits.nestedTooDeep.description) }
        let isObject = input.pending[0].is("{")
        input.consume(1)
        var isFirst = true
        while try moveToElement(inObject: isObject, isFirst: isFirst) {
            isFirst = false
            try body(isObject ? key.bytes : nil)
        }
    }

    /// Runs a step on what is pending, again with more until it is all there, and consumes what it passed.
    @inline(__always)
    func scan<Found>(_ step: (inout JSONScanner) throws(JSONScanner.Stop) -> Found) throws -> Found {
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
                let gotMore = try input.fill()
                isLastTry = !gotMore
            }
        }
    }

    @inline(__always)
    private func moveToElement(inObject isObject: Bool, isFirst: Bool) throws -> Bool {
        try scan { scanner throws(JSONScanner.Stop) in
            guard try scanner.moveToElement(inObject: isObject, isFirst: isFirst) else { return false }
            if isObject {
                // Copied, since reading the member's value may move the pending bytes.
                key.removeAll()
                key.append(try scanner.key())
            }
            return true
        }
    }
}
