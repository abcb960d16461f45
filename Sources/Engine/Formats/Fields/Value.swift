import Imaging
import Networking
import Support

/// What a value looks like.
struct Value {
    private static let pageEndings: [String] = [".html", ".htm", ".json", ".xml", ".pdf", ".mp4", ".webm", ".mp3", "/"]

    let isWeb: Bool
    /// It ends like a picture's file.
    let isPicture: Bool
    let isPage: Bool
    let isPath: Bool

    init(_ text: String) {
        let isInline = text.utf8.starts(with: "data:image/".utf8)
        let head = EmbeddedAddress(in: text)?.address ?? String(utf8: text.utf8.prefix(4096))
        isWeb = isInline || WebAddress.isWeb(head) || head.hasPrefix("//") || head.hasPrefix("file:/")
        let path = isWeb || head.hasPrefix("/") ? String(utf8: head.utf8.prefix { !$0.is("?") && !$0.is("#") }) : head
        isPicture = isInline || (PictureFormat.stem(ofName: path) != nil && (isWeb || !head.utf8.contains(0x0A)))
        isPage = Self.pageEndings.contains(where: path.hasSuffix)
        isPath =
            head.utf8.contains { $0.is("/") } && !head.utf8.contains(where: \.isSpace)
            && (head.hasPrefix("/") || head.hasPrefix("./"))
    }

    var isAddress: Bool { isWeb || isPicture || isPath }
}
