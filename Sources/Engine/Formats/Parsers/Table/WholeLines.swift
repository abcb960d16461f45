import Support

/// Whether lines that all have a delimiter are whole addresses, or addresses with something after them.
struct WholeLines {
    /// The delimiters of one line that could be read either way.
    private struct Doubt {
        let first: AddressBreak
        let last: AddressBreak
    }

    let areAddresses: Bool
    /// Whether the other reading is likely enough for the user to be told.
    let isInDoubt: Bool

    /// With `sureOnly`, a line that could be read either way counts as a record.
    init(_ lines: [RawBytes], delimiter: UInt8, sureOnly: Bool) {
        var sureCount = 0
        var doubts: [Doubt] = []
        for line in lines {
            guard let unclear = Self.unclearBreaks(in: line, delimiter: delimiter) else { continue }
            if let first = unclear.first, let last = unclear.last {
                doubts.append(Doubt(first: first, last: last))
            } else {
                sureCount += 1
            }
        }
        if sureOnly { doubts = [] }
        guard sureCount * 2 <= lines.count, (sureCount + doubts.count) * 2 > lines.count else {
            areAddresses = sureCount * 2 > lines.count
            isInDoubt = false
            return
        }

        // Settings are mostly the same on each line, and labels are not.
        let endsVary = Set(doubts.map(\.first.restOfWord)).count > 1
        let valuesVary = Set(doubts.map(\.first.valueBefore)).count > 1
        let labelCount = doubts.count { doubt in
            [doubt.first, doubt.last].contains { Self.isBeforeLabel($0, valuesVary: valuesVary) }
        }
        let example = doubts[0].first
        if lines.count == 1 {
            areAddresses = !Self.endsLoneAddress(example)
        } else {
            areAddresses = !endsVary || Self.cutsAllAlike(doubts) || labelCount * 2 <= lines.count
        }

        if !areAddresses || doubts[0].last.isBeforeFileName {
            isInDoubt = true
        } else if example.isBeforeMoreAddress {
            isInDoubt = false
        } else if example.isInQuery {
            let endsInFileName = doubts[0].last.nextCell.isNamedLikePicture
            isInDoubt = endsVary || endsInFileName || example.isBeforeUnlikeValue
        } else {
            isInDoubt = endsVary && labelCount > 0
        }
    }

    /// Nil unless every delimiter could be part of one address.
    private static func unclearBreaks(in line: RawBytes, delimiter: UInt8) -> [AddressBreak]? {
        var unclear: [AddressBreak] = []
        var start = 0
        for _ in 0..<AddressBreak.mostInOneAddress {
            guard let offset = line.find(delimiter.scalar, from: start) else { break }
            guard let found = AddressBreak(in: line, at: offset) else { return nil }
            switch found.meaning {
            case .endsAddress: return nil
            case .unclear: unclear.append(found)
            case .continuesAddress: unclear = []
            }
            start = offset + 1
        }
        return unclear
    }

    /// Whether cutting leaves every line the same address. That of a picture may be there for each of its captions.
    private static func cutsAllAlike(_ doubts: [Doubt]) -> Bool {
        let addresses = Set(doubts.map(\.last.address))
        return addresses.count == 1 && !addresses.contains { $0.withoutQuery.isNamedLikePicture }
    }

    /// A line that is alone has no others to show what varies.
    private static func endsLoneAddress(_ found: AddressBreak) -> Bool {
        if found.isBeforeFileName { return true }
        let isBetweenNumbers = Double(found.valueBefore) != nil && found.nextCell.contains(where: \.isNumber)
        return found.isBeforeUnlikeValue && found.nextCell == found.restOfWord && !isBetweenNumbers
    }

    /// The values of one setting are of a kind: `300,200`, `format,compress`. A label is seldom like what it follows.
    private static func isBeforeLabel(_ found: AddressBreak, valuesVary: Bool) -> Bool {
        if found.isBeforeFileName { return true }
        if found.isBeforeMoreAddress { return false }
        let value = found.valueBefore
        let next = found.nextCell
        switch next.outline {
        case "0":
            guard found.isInQuery else { return false }
            let isClassNumber = next.count == 1 && value.count > 1
            return value.outline != "0" || isClassNumber
        case "a":
            return value.outline != "a" || !valuesVary
        case "0.0":
            return value.outline != "0.0"
        default:
            return found.isInQuery && value.outline != next.outline
        }
    }
}

extension String {
    /// The text with "a" for each run of letters and "0" for each of digits, so that `img_12` is like `photo_3`.
    var outline: String {
        var outline = ""
        for character in drop(while: { $0 == "-" }) {
            var kind = character
            if character.isLetter { kind = "a" }
            if character.isNumber { kind = "0" }
            if outline.last != kind { outline.append(kind) }
        }
        return outline
    }
}
