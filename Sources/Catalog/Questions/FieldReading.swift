import Support

/// One field's texts being read as one kind, and what the user should know of how that went.
struct FieldReading {
    private struct Sighting {
        let row: RowIndex
        let text: String

        init(_ text: RawBytes, inRow row: RowIndex) {
            self.row = row
            self.text = String(text.text.prefix(FieldReading.longestQuoted))
        }

        var description: String { "\"\(text)\" in row \(Format.count(row + 1))" }
    }

    private static let longestQuoted: Int = 40
    /// Those that could as well have three decimals.
    private static let doubtfulThousands: ClosedRange<UInt> = 1000...999_999

    let field: FieldRef
    let column: Column
    private var misfitCount: Int = 0
    private var firstMisfit: Sighting?
    private var firstDoubtful: Sighting?

    init(of field: FieldRef, as kind: Column.Kind) {
        self.field = field
        var column = field.column
        column.kind = kind
        self.column = column
    }

    var remarks: [String] {
        var remarks: [String] = []
        if let firstMisfit {
            let fault = column.kind == .boolean ? "neither true nor false" : "not a number"
            let total = misfitCount > 1 ? " (\(Format.count(misfitCount)) such values in all)" : ""
            remarks.append("\(column.name): \(firstMisfit.description) is \(fault), and counts as null\(total)")
        }
        if let firstDoubtful {
            remarks.append("\(column.name): \(firstDoubtful.description) is read as thousands, and not as decimals")
        }
        return remarks
    }

    /// They borrow their text from `texts`. One that does not fit is null.
    mutating func values(of texts: FieldTexts, from firstIndex: RowIndex) -> [Value] {
        let column = column
        var values = [Value](repeating: .null, count: texts.count)
        for offset in values.indices {
            guard let text = texts[offset] else { continue }
            guard let value = Value(text, in: column) else {
                misfitCount += 1
                if firstMisfit == nil { firstMisfit = Sighting(text, inRow: firstIndex + offset) }
                continue
            }
            values[offset] = value
            if firstDoubtful == nil, isDoubtful(value, written: text) {
                firstDoubtful = Sighting(text, inRow: firstIndex + offset)
            }
        }
        return values
    }

    private func isDoubtful(_ value: Value, written text: RawBytes) -> Bool {
        guard case .whole(let number) = value, Self.doubtfulThousands.contains(number.magnitude) else { return false }
        return !text.allSatisfy(\.isDigit) && Numeral(text, decimalMark: column.decimalMark)?.evidence == .ambiguous
    }
}
