import Catalog
import Formats
import Support

/// One run of the user's command, for as many rows as the system lets it be told of.
///
/// What comes from the list is in the arguments and the variables, and never in the text that the shell reads.
struct UserCommand {
    /// Linux takes 128 KB for one argument or variable, and at least 2 MB for all.
    private static let longestText: Int = 120_000
    private static let mostBytes: Int = 1_000_000
    /// A pointer, a null, and for a variable its name.
    private static let overheadOfText: Int = 100
    private static let longestFieldName: Int = 50

    private(set) var rowCount: Int = 0
    private let script: String
    private var addresses: [String] = []
    /// Each has a line for each row, in the order of the arguments.
    private var lines: [String: [String]] = [:]
    private var lengths: [String: Int] = [:]
    private var byteCount: Int = 0

    init(_ written: String) {
        script = ShellScript.of(written)
    }

    var arguments: [String] { ["/bin/sh", "-c", script, "sh"] + addresses }

    var variables: [String: String] {
        lines.mapValues { ($0 + repeatElement("", count: rowCount - $0.count)).joined(separator: "\n") }
    }

    /// False, with nothing added, if the row has to wait for another run.
    mutating func add(rowAt index: RowIndex, of rows: NumberedRows) throws -> Bool {
        let row = try rows.source.waitForRow(at: index)
        let address = Self.address(of: row)
        guard address.utf8.count < Self.longestText else {
            throw Failure("row \(index + 1): its address is over the limit of \(Format.bytes(Self.longestText))")
        }
        var values = [
            "INVIEW_URL": address, "INVIEW_NAME": row.name, "INVIEW_INDEX": String(index + 1),
            "INVIEW_MARK": rows.marks.text(of: index) ?? "",
        ]
        for field in try rows.source.waitForFields(at: index).reversed() {
            values[Self.variableName(of: field)] = field.value
        }
        values = values.mapValues { $0.utf8.count < Self.longestText ? $0.harmless : "" }

        let cost = values.values.reduce(address.utf8.count) { $0 + $1.utf8.count + Self.overheadOfText }
        let isTooLong = values.contains {
            lengths[$0.key, default: 0] + $0.value.utf8.count + rowCount >= Self.longestText
        }
        if rowCount > 0, isTooLong || byteCount + cost > Self.mostBytes { return false }
        for (name, value) in values {
            let gap = rowCount - lines[name, default: []].count
            lines[name, default: []] += repeatElement("", count: gap) + [value]
            lengths[name, default: 0] += value.utf8.count
        }
        addresses.append(address)
        byteCount += cost
        rowCount += 1
        return true
    }

    /// Never one that a program would take for an option.
    private static func address(of row: Row) -> String {
        let address = row.absoluteAddress.replacing("\0", with: "\u{FFFD}")
        return address.utf8.first == UInt8(ascii: "-") ? "./" + address : address
    }

    /// `INVIEW_FIELD_urls_full` for `urls.full`.
    private static func variableName(of field: Field) -> String {
        let bytes = field.name.utf8.prefix(longestFieldName).map {
            $0.isLetter || $0.isDigit ? $0 : UInt8(ascii: "_")
        }
        return "INVIEW_FIELD_" + String(utf8: bytes)
    }
}
