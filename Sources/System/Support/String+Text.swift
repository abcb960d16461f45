extension Unicode.Scalar {
    /// A visible stand-in for a character that would steer a terminal or reorder its text; nil for any other.
    package var harmlessStandIn: Unicode.Scalar? {
        switch value {
        case 0x09, 0x0A, 0x0D, 0x2028, 0x2029: " "
        case 0..<0x20: Unicode.Scalar(0x2400 + value)
        case 0x7F...0x9F, 0x202A...0x202E, 0x2066...0x2069: "\u{FFFD}"
        default: nil
        }
    }
}

extension String {
    /// The text on one line, with nothing in it that a terminal would obey.
    package var harmless: String {
        if utf8.allSatisfy({ $0 >= 0x20 && $0 < 0x7F }) { return self }
        return String(UnicodeScalarView(unicodeScalars.map { $0.harmlessStandIn ?? $0 }))
    }

    package init(utf8 bytes: some Collection<UInt8>) {
        self.init(decoding: bytes, as: UTF8.self)
    }

    package func padded(to length: Int, with filler: Character = " ", onLeft: Bool = false) -> String {
        let padding = String(repeating: filler, count: Swift.max(0, length - count))
        return onLeft ? padding + self : self + padding
    }

    /// The order people expect: case aside, and "img2" before "img10".
    package static func naturallyPrecedes(_ first: String, _ second: String) -> Bool {
        var (left, right) = (first.utf8[...], second.utf8[...])
        while let one = left.first, let other = right.first {
            if one.isDigit, other.isDigit {
                let runs = (left.prefix(while: \.isDigit), right.prefix(while: \.isDigit))
                let numbers = (runs.0.drop { $0 == 0x30 }, runs.1.drop { $0 == 0x30 })
                if numbers.0.count != numbers.1.count { return numbers.0.count < numbers.1.count }
                if !numbers.0.elementsEqual(numbers.1) { return numbers.0.lexicographicallyPrecedes(numbers.1) }
                (left, right) = (left.dropFirst(runs.0.count), right.dropFirst(runs.1.count))
            } else {
                if one.lowercased != other.lowercased { return one.lowercased < other.lowercased }
                (left, right) = (left.dropFirst(), right.dropFirst())
            }
        }
        return left.isEmpty == right.isEmpty ? first.utf8.lexicographicallyPrecedes(second.utf8) : left.isEmpty
    }

    /// The text as a JSON string, quotes included.
    package var jsonQuoted: String {
        var quoted = "\""
        for scalar in unicodeScalars {
            switch scalar.value {
            case 0x22, 0x5C: quoted += "\\\(scalar)"
            case 0..<0x20: quoted += "\\u" + String(scalar.value, radix: 16).padded(to: 4, with: "0", onLeft: true)
            default: quoted.unicodeScalars.append(scalar)
            }
        }
        return quoted + "\""
    }
}

extension StringProtocol {
    package var trimmed: String {
        var text = drop(while: \.isWhitespace)
        while text.last?.isWhitespace == true { text = text.dropLast() }
        return String(text)
    }
}
