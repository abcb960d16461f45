import Networking
import Support

/// What one line of text is, for judging the text by.
enum TextLine: Equatable {
    /// An address or a picture's path, perhaps with a label after it.
    case address
    /// The same with words before it, which are its name.
    case namedAddress
    /// `![name](address)`, in a form that needs no Markdown parser.
    case simpleLink
    /// The name of some other file, perhaps.
    case fileName
    case word
    /// "NO URL" and the like.
    case placeholder
    case markdown
    case syntax(OtherSyntax)
    case sentence
    case otherWords

    /// A sentence has at least so many words, and a placeholder no more.
    private static let fewWords: Int = 4
    /// No path is longer, and a line may be megabytes.
    static let longestJudged: Int = 4096

    /// The line is trimmed, and neither empty nor a comment.
    init(_ whole: RawBytes, place: ListPlace, recogniser: OtherSyntax.Recogniser) {
        let line = whole.head(Self.longestJudged)
        let text = line.text
        let afterName = line.find("\t").map { line.rest(from: $0).trimmed.text }
        if Self.startsWithAddress(text) {
            self = .address
        } else if let afterName, place.isSureAddress(afterName) || Self.startsWithAddress(afterName) {
            self = .address
        } else if Self.hasMarkdown(line) {
            self = Self.isSimpleLink(text) ? .simpleLink : .markdown
        } else if Self.isNameAndAddress(text) {
            self = .namedAddress
        } else if Self.isOneWordAddress(text, place: place) || place.hasFile(text) {
            self = .address
        } else if let syntax = recogniser.syntax(ofLine: text) {
            self = .syntax(syntax)
        } else if text.isNamedLikePicture {
            self = .address
        } else {
            self = Self.kind(ofWords: text)
        }
    }

    var hasAddress: Bool { self == .address || self == .namedAddress || self == .simpleLink }

    var syntax: OtherSyntax? {
        guard case .syntax(let syntax) = self else { return nil }
        return syntax
    }

    /// Whether it cannot be meant as a row.
    var isForeign: Bool {
        switch self {
        case .markdown, .syntax, .sentence, .otherWords: true
        case .address, .namedAddress, .simpleLink, .fileName, .word, .placeholder: false
        }
    }

    private static func startsWithAddress(_ text: String) -> Bool {
        let unquoted = text.hasPrefix("\"") ? String(text.dropFirst()) : text
        if WebAddress.isWeb(unquoted) { return true }
        guard let scheme = WebAddress.scheme(of: unquoted) else { return false }
        let afterScheme = unquoted.utf8.dropFirst(scheme.utf8.count + 1)
        return afterScheme.starts(with: "/".utf8) || (scheme == "data" && afterScheme.starts(with: "image/".utf8))
    }

    private static func isNameAndAddress(_ text: String) -> Bool {
        guard let embedded = EmbeddedAddress(in: text) else { return false }
        // Code would have the address in quotes.
        let isEquation = text.hasSuffix(" = " + embedded.address)
        let name = embedded.name.dropLast(isEquation ? 1 : 0)
        return !name.contains(where: "{}=;<".contains)
    }

    private static func isOneWordAddress(_ text: String, place: ListPlace) -> Bool {
        let isQuoted = text.count > 2 && text.hasPrefix("\"") && text.hasSuffix("\"")
        if isQuoted { return place.isSureAddress(String(text.dropFirst().dropLast())) }
        let isOneWord = !text.utf8.contains(where: \.isSpace)
        // A setting, or a style sheet with its spaces taken out.
        let hasAddressInside = text.contains("=http") || text.contains("url(")
        return isOneWord && !hasAddressInside && place.isSureAddress(text)
    }

    private static func hasMarkdown(_ line: RawBytes) -> Bool {
        if line.has("<http") || line.has("<img ") || line.has("|--") || line.has("| --") || line.has("|:-") {
            return true
        }
        if line.has("!["), line.find(text: "][") != nil { return true }
        if line.has("["), let definition = line.find(text: "]: ") { return line.find("/", from: definition) != nil }
        guard let middle = line.find(text: "]("), line.head(middle).find("[") != nil else { return false }
        // In code, `handlers[0](event)` has no address between its brackets.
        let target = line.rest(from: middle).prefix { !$0.is(")") }
        return target.contains { $0.is("/") } || String(utf8: target).isNamedLikePicture
    }

    private static func isSimpleLink(_ text: String) -> Bool {
        guard let embedded = EmbeddedAddress(in: text), !embedded.isOneOfSeveral else { return false }
        let address = embedded.address
        let needsParser =
            address.contains("(") || address.contains("&amp;") || text.contains("\\") || text.hasPrefix("|")
        return !needsParser && text.split(separator: "](").count == 2 && text.contains("](" + address)
    }

    private static func kind(ofWords text: String) -> TextLine {
        let wordCount = text.split(whereSeparator: \.isWhitespace).count
        let endsSentence = text.suffix(1).contains { ".!?:".contains($0) }
        if wordCount >= fewWords, endsSentence { return .sentence }
        let isShortRemark =
            wordCount <= fewWords && text.contains(where: \.isLetter) && !text.contains(where: \.isNumber)
        if isShortRemark, TableHeader.saysNothing(text) { return .placeholder }
        let isOneName = wordCount == 1 || text.hasPrefix("/") || text.hasPrefix("./")
        guard isOneName, !endsSentence, !text.contains(where: "<>[]{}\"'*|".contains) else { return .otherWords }
        return ListPlace.isBareWord(text) ? .word : .fileName
    }
}
