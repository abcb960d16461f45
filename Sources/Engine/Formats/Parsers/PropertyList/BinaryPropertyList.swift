import Support

/// Writes a binary property list as JSON, a little at a time. Foundation's reader would lose the order of its keys.
final class BinaryPropertyList: ByteSource {
    private struct OpenContainer {
        let references: BinaryObjects.References
        let isDictionary: Bool
        var elementsWritten: Int = 0
    }

    static let signature: String = "bplist00"
    /// Objects are shared, so a tiny file can stand for an endless one. Real lists grow a few times over.
    private static let growthLimit: Int = 200
    /// About how much JSON is written at a time.
    private static let chunk: Int = 64 * 1024

    /// It owns the bytes that `objects` looks at.
    private let input: ListInput
    private let objects: BinaryObjects
    private let json: ByteBuffer = ByteBuffer()
    /// The outermost first.
    private var containers: [OpenContainer] = []
    private var totalWritten: Int = 0

    /// The whole file must be pending.
    init(_ input: ListInput) throws {
        self.input = input
        objects = try BinaryObjects(input.pending)
        try write(objects.object(numbered: objects.top))
    }

    func isReady(by deadline: Seconds) -> Bool { true }

    func read() throws -> [UInt8] {
        while json.count < Self.chunk, let container = containers.last {
            if container.elementsWritten < container.references.count {
                containers[containers.count - 1].elementsWritten += 1
                try writeElement(at: container.elementsWritten, of: container)
            } else {
                containers.removeLast()
                json.append(ascii: container.isDictionary ? "}" : "]")
            }
        }
        totalWritten += json.count
        guard totalWritten <= max(Limits.recordBytes, input.pending.count * Self.growthLimit) else {
            throw Failure("it unpacks to over the limit of \(Self.growthLimit) times its size")
        }
        return json.take()
    }

    private func writeElement(at position: Int, of container: OpenContainer) throws {
        let references = container.references
        if position > 0 { json.append(ascii: ",") }
        try write(objects.object(at: position, in: references))
        guard container.isDictionary else { return }
        // That was the key.
        json.append(ascii: ":")
        try write(objects.object(at: references.count + position, in: references))
    }

    /// A container is only opened here. `read` writes what is in it.
    private func write(_ object: BinaryObjects.Object) throws {
        switch object {
        case .boolean(let value):
            json.append(String(value))
        case .integer(let value):
            json.append(String(value))
        case .ascii(let text):
            writeString(text)
        case .unicode(let text):
            text.withRawBytes(writeString)
        case .array(let references):
            try open(OpenContainer(references: references, isDictionary: false))
        case .dictionary(let references):
            try open(OpenContainer(references: references, isDictionary: true))
        case .other:
            json.append("null")
        }
    }

    private func writeString(_ text: RawBytes) {
        json.append(ascii: "\"")
        json.appendEscaped(text)
        json.append(ascii: "\"")
    }

    private func open(_ container: OpenContainer) throws {
        guard containers.count < Limits.nesting else { throw Limits.nestedTooDeep }
        containers.append(container)
        json.append(ascii: container.isDictionary ? "{" : "[")
    }
}
