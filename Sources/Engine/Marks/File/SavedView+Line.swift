import Catalog
import Support

/// A line of a marks file: `?`, and then settings such as `sort=score:desc`, with tabs between.
extension SavedView {
    /// Nil if the line is damaged. A setting that this version does not know is passed over.
    init?(line: RawBytes) {
        self.init()
        for setting in Array(line).tabSeparatedFields.dropFirst() {
            guard let equals = setting.firstIndex(of: "=") else { return nil }
            let value = setting[equals...].dropFirst()
            switch setting[..<equals] {
            case "where": question.condition = Self.unescaped(value)
            case "sort": question.sort = SortKey(Self.unescaped(value))
            case "seed":
                guard let number = Int(value) else { return nil }
                seed = number
            case "label": labels.append(Self.unescaped(value).harmless)
            case "show": shownFields.append(Self.unescaped(value))
            case "picture": pick.picture = Self.unescaped(value)
            case "name": pick.name = Self.unescaped(value)
            default: break
            }
        }
    }

    /// Writes what comes between the sign and the line break.
    func describe(to buffer: ByteBuffer) {
        func append(_ name: String, _ value: String?) {
            guard let value, !value.isEmpty else { return }
            buffer.append("\t\(name)=\(Self.escaped(value))")
        }
        append("where", question.condition)
        append("sort", question.sort?.text)
        append("seed", seed.map(String.init))
        for label in labels { append("label", label) }
        for field in shownFields { append("show", field) }
        append("picture", pick.picture)
        append("name", pick.name)
    }

    private static func escaped(_ value: String) -> String {
        let printable = UInt8(ascii: " ")...UInt8(ascii: "~")
        return PercentEscapes.encode(value) { printable.contains($0) && !$0.is("%") }
    }

    private static func unescaped(_ value: Substring) -> String {
        String(utf8: PercentEscapes.decode(value.utf8))
    }
}
