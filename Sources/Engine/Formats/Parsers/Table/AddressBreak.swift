import Networking
import Support

/// A delimiter that comes straight after part of an address. Addresses have commas, semicolons and bars of their own.
struct AddressBreak {
    enum Meaning {
        case endsAddress
        case continuesAddress
        /// As in `?size=300,200` and `?width=300,7`. Only the other lines can tell.
        case unclear
    }

    /// These two keep the work on one line small. No server takes a longer address.
    static let mostInOneAddress: Int = 64
    private static let longestAddress: Int = 8192

    /// From its scheme or its start, up to the delimiter.
    let address: String
    /// Up to the next delimiter.
    let nextCell: String
    /// Up to the next space, with any further delimiters.
    let restOfWord: String
    private let delimiter: UInt8

    /// `line` starts with the cell that the delimiter at `offset` would end. Nil unless that ends in an address.
    init?(in line: RawBytes, at offset: Int) {
        guard offset <= Self.longestAddress else { return nil }
        let cell = line.head(offset)
        let wordStart = cell.lastIndex(where: \.isSpace).map { $0 + 1 } ?? 0
        guard let address = Self.address(atEndOf: cell.rest(from: wordStart)) else { return nil }
        self.address = address
        delimiter = line[offset]

        let following = line.rest(from: offset + 1).head(Self.longestAddress)
        nextCell = following.head(following.find(delimiter.scalar) ?? following.count).trimmed.text
        restOfWord = String(utf8: following.prefix { !$0.isSpace })
    }

    var isInQuery: Bool { address.utf8.contains { $0.is("?") || $0.is("#") } }

    /// The last piece of the address: `300` in `?size=300`.
    var valueBefore: String {
        String(utf8: address.utf8.reversed().prefix { !"/?=,;|:".utf8.contains($0) }.reversed())
    }

    /// As in `?width=300`, and not in `?crop=0,300` or `?path=a/300`.
    var followsWholeParameter: Bool { isInQuery && address.hasSuffix("=" + valueBefore) }

    /// As in `?width=300,heron.jpg`, which tells a downloader what to call the file.
    var isBeforeFileName: Bool {
        let isOneOfSeveralValues = valueBefore.isNamedLikePicture || Self.isSetting(valueBefore)
        return followsWholeParameter && nextCell.isNamedLikePicture && !isOneOfSeveralValues
    }

    /// As in `?key=b3c;1`, where the values of one setting would be of a kind.
    var isBeforeUnlikeValue: Bool {
        followsWholeParameter && !isBeforeMoreAddress && valueBefore.outline != nextCell.outline
    }

    /// Whether what follows is more like the rest of an address than like a label.
    var isBeforeMoreAddress: Bool {
        if isBeforeFileName { return false }
        let hasPunctuation = nextCell.utf8.contains { "/%+&?,;|".utf8.contains($0) }
        return hasPunctuation || nextCell.isNamedLikePicture || Self.isSetting(nextCell)
    }

    var meaning: Meaning {
        let nextWord = String(utf8: restOfWord.utf8.prefix { $0 != delimiter })
        let startsAnotherValue = nextWord.isEmpty || nextWord.hasPrefix("\"") || nextWord.hasPrefix("//")
        if startsAnotherValue || WebAddress.isWeb(nextWord) { return .endsAddress }

        let isAssignment = nextWord.utf8.contains { $0.is("=") }
        if isInQuery {
            if isAssignment || address.hasSuffix("&amp") { return .continuesAddress }
        } else if address.isNamedLikePicture {
            // As in `a.jpg;jsessionid=1` and `a.jpg,w=300.webp`.
            let namesVersion = Self.isNumericSetting(nextWord) && nextWord.isNamedLikePicture
            return isAssignment && (delimiter.is(";") || namesVersion) ? .continuesAddress : .endsAddress
        } else if pathGoesOn, Self.isSetting(nextWord) || isAmongNumbersOfPath {
            return .continuesAddress
        }
        return nextWord == nextCell ? .unclear : .endsAddress
    }

    /// Such as `w_300`, `h-200` and `q=80`, which picture servers string together.
    private static func isSetting(_ word: String) -> Bool {
        let key = word.utf8.prefix(while: \.isLetter)
        guard (1...3).contains(key.count), let next = word.utf8.dropFirst(key.count).first else { return false }
        return "_-:=".utf8.contains(next)
    }

    static func isNumericSetting(_ word: String) -> Bool {
        isSetting(word) && word.utf8.drop(while: \.isLetter).dropFirst().first?.isDigit == true
    }

    /// As in `/400,/0/a.jpg`, where steps of the path give a region, a size and an angle.
    private var isAmongNumbersOfPath: Bool {
        let steps = restOfWord.split(separator: "/", omittingEmptySubsequences: false)
        let hasLetters = valueBefore.contains(where: \.isLetter) || steps[0].contains(where: \.isLetter)
        return delimiter.is(",") && !hasLetters && steps.dropFirst().dropLast().contains { Int($0) != nil }
    }

    /// Whether a slash follows that is not another address's.
    private var pathGoesOn: Bool {
        let beforeSlash = restOfWord.prefix { $0 != "/" }
        return beforeSlash.count < restOfWord.count && !beforeSlash.hasSuffix(":")
    }

    private static func address(atEndOf word: RawBytes) -> String? {
        if let separator = word.find(text: "://") {
            let isEnclosed = word.head(separator).contains { "(<\"'".utf8.contains($0) }
            let isClosed = word.suffix(1).contains { ")>\"'".utf8.contains($0) }
            return isEnclosed && isClosed ? nil : word.rest(from: separator).text
        }
        if word.has("//") { return word.text }
        // A relative one shows by its query.
        guard word.find("?") != nil else { return nil }
        let text = word.text
        return text.hasPrefix("/") || text.withoutQuery.isNamedLikePicture ? text : nil
    }
}
