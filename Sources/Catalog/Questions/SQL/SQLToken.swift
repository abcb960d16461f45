import Support

/// A piece of a condition. Only names and values have to be told apart here; the rest is for SQLite to judge.
package enum SQLToken: Equatable {
    case name(String)
    /// Without its quotes.
    case text(String)
    case number(String)
    /// In lower case.
    case keyword(String)
    case function(String)
    /// An operator, a bracket, or anything that SQLite will refuse.
    case sign(String)

    /// A field with one of these names has to be quoted.
    private static let keywords: Set<String> = [
        "and", "or", "not", "is", "isnull", "notnull", "null", "true", "false", "in", "between", "like", "glob",
        "regexp", "match", "escape", "case", "when", "then", "else", "end", "cast", "as", "collate", "distinct",
        "exists", "select", "from", "where", "with", "values", "current_date", "current_time", "current_timestamp",
    ]
    private static let closingQuotes: [Unicode.Scalar: Unicode.Scalar] = ["'": "'", "\"": "\"", "`": "`", "[": "]"]
    private static let operatorSigns: Set<Unicode.Scalar> = ["<", ">", "=", "!", "|"]

    /// Without the spaces and the comments.
    static func all(in text: String) -> [SQLToken] {
        var rest = Array(text.unicodeScalars)[...]
        var tokens: [SQLToken] = []
        while let first = rest.first {
            if first.properties.isWhitespace {
                rest.removeFirst()
            } else if rest.starts(with: ["-", "-"]) {
                rest = rest.drop { $0 != "\n" }
            } else if rest.starts(with: ["/", "*"]) {
                rest = rest[(rest.dropFirst(2).firstRange(of: ["*", "/"])?.upperBound ?? rest.endIndex)...]
            } else {
                tokens.append(take(from: &rest, after: tokens.last))
            }
        }
        return tokens
    }

    /// As a name has to be typed.
    package static func spelling(of name: String) -> String {
        all(in: name) == [.name(name)] ? name : quoted(name)
    }

    package static func isPartOfName(_ scalar: Unicode.Scalar) -> Bool {
        guard scalar.isASCII else { return !scalar.properties.isWhitespace }
        let byte = UInt8(ascii: scalar)
        return byte.isLetter || byte.isDigit || "_.:".utf8.contains(byte)
    }

    static func quoted(_ text: String, with quote: String = "\"") -> String {
        quote + text.replacing(quote, with: quote + quote) + quote
    }

    /// With each name in quotes, a field may be called `index` or `urls.full`.
    var sql: String {
        switch self {
        case .name(let name): Self.quoted(name)
        case .text(let text): Self.quoted(text, with: "'")
        case .number(let word), .keyword(let word), .function(let word), .sign(let word): word
        }
    }

    private static func take(from rest: inout ArraySlice<Unicode.Scalar>, after previous: SQLToken?) -> SQLToken {
        func take(_ count: Int) -> String {
            defer { rest = rest.dropFirst(count) }
            return String(String.UnicodeScalarView(rest.prefix(count)))
        }
        let first = rest[rest.startIndex]
        if let closing = closingQuotes[first] {
            guard let length = lengthOfQuote(in: rest, closing: closing) else { return .sign(take(rest.count)) }
            let inside = String(String.UnicodeScalarView(take(length).unicodeScalars.dropFirst().dropLast()))
            let content = inside.replacing("\(closing)\(closing)", with: "\(closing)")
            return first == "'" ? .text(content) : .name(content)
        }
        if let arrow = ["->>", "->"].first(where: { rest.starts(with: $0.unicodeScalars) }) {
            return .sign(take(arrow.count))
        }
        guard isPartOfName(first) else { return .sign(take(max(1, rest.prefix(while: operatorSigns.contains).count))) }

        var word = take(rest.prefix(while: isPartOfName).count)
        if first == "." || ("0"..."9").contains(first) {
            let hasSignedExponent = word.lowercased().hasSuffix("e") && (rest.first == "-" || rest.first == "+")
            if hasSignedExponent { word += take(1 + rest.dropFirst().prefix(while: isPartOfName).count) }
            return .number(word)
        }
        let namesTypeOrCollation = previous == .keyword("as") || previous == .keyword("collate")
        if namesTypeOrCollation || keywords.contains(word.lowercased()) { return .keyword(word.lowercased()) }
        return rest.first { $0 != " " } == "(" ? .function(word) : .name(word)
    }

    /// With both quotes. Nil if it is never closed.
    private static func lengthOfQuote(in text: ArraySlice<Unicode.Scalar>, closing: Unicode.Scalar) -> Int? {
        var start = text.startIndex + 1
        while let end = text[start...].firstIndex(of: closing) {
            let isDoubled = text[(end + 1)...].first == closing
            if !isDoubled { return end + 1 - text.startIndex }
            start = end + 2
        }
        return nil
    }
}
