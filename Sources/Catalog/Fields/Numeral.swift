import CGlib
import Support

/// A number as a spreadsheet writes it: `-1,234.5`, `1.234,5`, `1 234`, `2,5E-03`, `12%` or `$4.99`.
struct Numeral {
    /// What it shows of how its list writes numbers.
    enum Evidence: Equatable {
        case nothing
        case shows(DecimalMark)
        /// Its mark could be either, as that of `1,250` could.
        case ambiguous
    }

    /// Far more digits than a number holds.
    private static let longest: Int = 64
    private static let digitsInGroup: Int = 3
    /// In India, all but the last group.
    private static let digitsInShortGroup: Int = 2
    /// From 1 to 1e22, the last that a `Double` holds without rounding.
    private static let exactPowersOfTen: [Double] = Array(sequence(first: 1.0) { $0 * 10 }.prefix(23))
    private static let currencies: [String] = ["$", "€", "£", "¥"]
    private static let groupMarks: [String] = [",", ".", " ", "'", "’", "\u{A0}", "\u{2009}", "\u{202F}"]

    private(set) var value: Value = .null
    private(set) var evidence: Evidence = .nothing

    /// `decimalMark` decides only where the text does not.
    init?(_ written: RawBytes, decimalMark: DecimalMark) {
        guard !written.isEmpty, written.count <= Self.longest else { return nil }
        var text = written
        let isNegative = (!text[0].isDigit || text.last?.is("-") == true) && Self.takeSign(from: &text)
        let isPercentage = text.last?.is("%") == true
        if isPercentage { text = text.head(text.count - 1) }
        if text.first?.isDigit != true || text.last?.isDigit != true {
            if text.starts(ignoringCase: "inf"), ["inf", "infinity"].contains(text.text.lowercased()) {
                value = .real(isNegative ? -.infinity : .infinity)
                return
            }
            text = Self.withoutCurrency(text)
        }

        var exponent = 0
        let letter = text.firstIndex { $0.lowercased.is("e") }
        if let letter {
            guard let power = Int16(text.rest(from: letter + 1).text) else { return nil }
            exponent = Int(power)
            text = text.head(letter)
        }
        let point = findDecimalMark(in: text, preferring: decimalMark, mayBeGrouped: letter == nil)
        let whole = text.head(point ?? text.count)
        let fraction = text.rest(from: point.map { $0 + 1 } ?? text.count)
        guard whole.count + fraction.count > 0, Self.isGrouped(whole), fraction.allSatisfy(\.isDigit) else {
            return nil
        }

        exponent -= fraction.count + (isPercentage ? 2 : 0)
        value = Self.value(ofDigitsIn: text, exponent: exponent, isNegative: isNegative)
    }

    private mutating func findDecimalMark(in text: RawBytes, preferring preferred: DecimalMark, mayBeGrouped: Bool)
        -> Int?
    {
        guard let place = text.lastIndex(where: { $0.is(".") || $0.is(",") }) else { return nil }
        let mark: DecimalMark = text[place].is(".") ? .point : .comma
        let before = text.head(place)
        if before.contains(text[place]) {
            evidence = .shows(mark == .point ? .comma : .point)
            return nil
        }
        let startsLikeGroup = (1...Self.digitsInGroup).contains(place) && !text[0].is("0")
        if mayBeGrouped, startsLikeGroup, text.count - place - 1 == Self.digitsInGroup {
            evidence = .ambiguous
            return mark == preferred ? place : nil
        }
        evidence = .shows(mark)
        return place
    }

    /// Returns whether it was a minus. Accountants write `(5)` or `5-` for one.
    private static func takeSign(from text: inout RawBytes) -> Bool {
        let isInBrackets = text.has("(") && text.last?.is(")") == true
        if isInBrackets || text.last?.is("-") == true {
            text = text.part((isInBrackets ? 1 : 0)..<text.count - 1)
            return true
        }
        guard let sign = ["-", "−", "+"].first(where: { text.has($0) }) else { return false }
        text = text.rest(from: sign.utf8.count)
        return sign != "+"
    }

    private static func withoutCurrency(_ written: RawBytes) -> RawBytes {
        var text = written
        for word in currencies + [" ", "\u{A0}", "\u{202F}"] {
            let length = word.utf8.count
            if text.has(word) { text = text.rest(from: length) }
            if text.has(word, at: text.count - length) { text = text.head(text.count - length) }
        }
        return text
    }

    /// Whether these are digits, with one kind of mark between their thousands or with none.
    private static func isGrouped(_ text: RawBytes) -> Bool {
        guard let firstEnd = text.firstIndex(where: { !$0.isDigit }) else { return true }
        guard (1...digitsInGroup).contains(firstEnd) else { return false }
        guard let mark = groupMarks.first(where: { text.has($0, at: firstEnd) }) else { return false }
        var rest = text.rest(from: firstEnd)
        while rest.has(mark) {
            rest = rest.rest(from: mark.utf8.count)
            let length = rest.firstIndex { !$0.isDigit } ?? rest.count
            if length == rest.count { return length == digitsInGroup }
            guard (digitsInShortGroup...digitsInGroup).contains(length) else { return false }
            rest = rest.rest(from: length)
        }
        return false
    }

    /// The digits of the text as one whole number, times ten to a power.
    private static func value(ofDigitsIn text: RawBytes, exponent: Int, isNegative: Bool) -> Value {
        let digits = wholeNumber(ofDigitsIn: text)
        if exponent == 0, let digits { return .whole(isNegative ? -digits : digits) }
        let magnitude: Double
        if let digits, let exact = Double(exactly: digits), exactPowersOfTen.indices.contains(-exponent) {
            // Dividing one exact number by another rounds once, so this is what `strtod` gives, only sooner.
            magnitude = exact / exactPowersOfTen[-exponent]
        } else {
            magnitude = nearestNumber(toDigitsIn: text, exponent: exponent)
        }
        return .real(isNegative ? -magnitude : magnitude)
    }

    private static func nearestNumber(toDigitsIn text: RawBytes, exponent: Int) -> Double {
        withUnsafeTemporaryAllocation(of: CChar.self, capacity: 2 * longest) { plain in
            var length = 0
            func append(_ byte: UInt8) {
                plain[length] = CChar(bitPattern: byte)
                length += 1
            }
            for byte in text where byte.isDigit { append(byte) }
            append(UInt8(ascii: "e"))
            for byte in String(exponent).utf8 { append(byte) }
            append(0)
            return g_ascii_strtod(plain.baseAddress, nil)
        }
    }

    /// Nil if it is too large.
    private static func wholeNumber(ofDigitsIn text: RawBytes) -> Int? {
        var number = 0
        for byte in text where byte.isDigit {
            let shifted = number.multipliedReportingOverflow(by: 10)
            let sum = shifted.partialValue.addingReportingOverflow(Int(byte - UInt8(ascii: "0")))
            if shifted.overflow || sum.overflow { return nil }
            number = sum.partialValue
        }
        return number
    }
}
