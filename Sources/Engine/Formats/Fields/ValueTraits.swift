import Imaging
import Networking
import Support

/// What a field's value looks like: an address or not, and of what.
struct ValueTraits {
    private static let pageEndings: [String] = [".html", ".htm", ".json", ".xml", ".pdf", ".mp4", ".webm", ".mp3", "/"]
    /// No path is longer, and a value may be megabytes.
    private static let longestJudged: Int = 4096

    /// It is a URL, and so needs no folder to start from.
    let isWeb: Bool
    /// It ends like a picture's file.
    let isPicture: Bool
    /// It ends like something that is no picture.
    let isPage: Bool
    let isPath: Bool

    init(_ text: String) {
        let isInline = text.utf8.starts(with: "data:image/".utf8)
        let address = EmbeddedAddress(in: text)?.address ?? String(utf8: text.utf8.prefix(Self.longestJudged))
        let isURL = WebAddress.isWeb(address) || address.hasPrefix("//") || address.hasPrefix("file:/")
        isWeb = isInline || isURL

        let isAbsolute = address.hasPrefix("/")
        let path = isWeb || isAbsolute ? address.withoutQuery : address
        let isProse = !isWeb && address.utf8.contains(UInt8(ascii: "\n"))
        isPicture = isInline || (path.isNamedLikePicture && !isProse)
        isPage = Self.pageEndings.contains(where: path.hasSuffix)

        let startsLikePath = isAbsolute || address.hasPrefix("./")
        isPath = startsLikePath && !address.utf8.contains(where: \.isSpace)
    }

    var isAddress: Bool { isWeb || isPicture || isPath }
}

extension String {
    /// An address up to its query or its fragment.
    var withoutQuery: String {
        withRawBytes { bytes in
            let end = bytes.firstOf("?", "#", "#", from: 0)
            return end < bytes.count ? String(utf8: bytes.head(end)) : self
        }
    }

    var isNamedLikePicture: Bool { PictureFormat.stem(ofName: self) != nil }
}
