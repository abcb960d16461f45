extension TerminfoEntry {
    /// Marks the form that has 32-bit numbers.
    private static let magicNumber: Int = 0o1036
    /// Stands for a number or a string that the entry lacks.
    private static let absent: Int = -1

    /// The compiled form, as term(5) describes it.
    func compiled(as name: String) -> [UInt8] {
        var stringOffsets: [Int] = []
        var stringTable: [UInt8] = []
        for name in Self.stringNames {
            if let string = strings[name] {
                stringOffsets.append(stringTable.count)
                stringTable += string
                stringTable.append(0)
            } else {
                stringOffsets.append(Self.absent)
            }
        }
        let terminalName = Array(name.utf8) + [0]

        var file = CompiledFile()
        file.append(shorts: [Self.magicNumber, terminalName.count])
        file.append(shorts: [Self.flagNames.count, Self.numberNames.count, Self.stringNames.count, stringTable.count])
        file.bytes += terminalName
        for name in Self.flagNames {
            file.append(flag: flags.contains(name))
        }
        file.padToEvenLength()
        for name in Self.numberNames {
            file.append(numbers[name] ?? Int32(Self.absent))
        }
        file.append(shorts: stringOffsets)
        file.bytes += stringTable
        // Without this ncurses would build a palette of 16 million colours.
        if hasDirectColor { file.appendExtension(withFlag: "RGB") }
        return file.bytes
    }
}

private struct CompiledFile {
    var bytes: [UInt8] = []

    mutating func append(_ number: some FixedWidthInteger) {
        bytes += withUnsafeBytes(of: number.littleEndian, Array.init)
    }

    mutating func append(shorts: [Int]) {
        for short in shorts {
            append(Int16(truncatingIfNeeded: short))
        }
    }

    mutating func append(flag: Bool) {
        bytes.append(flag ? 1 : 0)
    }

    mutating func padToEvenLength() {
        if !bytes.count.isMultiple(of: 2) { bytes.append(0) }
    }

    /// The section for capabilities that have no standard place, holding one flag.
    mutating func appendExtension(withFlag name: String) {
        let nameTable = Array(name.utf8) + [0]
        padToEvenLength()
        append(shorts: [1, 0, 0])  // How many flags, numbers and strings.
        append(shorts: [1, nameTable.count])  // The table's items, and its length.
        append(flag: true)
        padToEvenLength()
        append(shorts: [0])  // Where in the table the flag's name is.
        bytes += nameTable
    }
}
