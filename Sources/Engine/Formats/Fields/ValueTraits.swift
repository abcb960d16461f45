import Catalog
import Imaging
import Networking
import Support

/// What a field's value looks like: an address or not, and of what.
struct ValueTraits {
    private static let pageEndings: [String] = [
        ".html", ".htm", ".json", ".xml", ".pdf", ".mp4", ".webm", ".mov", ".mp3", ".m4a", ".wav", ".ogg", "/",
    ]
    /// Pictures that are too heavy to browse or that no decoder here reads: masters, drawings and cameras' own files.
    private static let unwieldyEndings: [String] = [
        ".tif", ".tiff", ".svg", ".bmp", ".jxl", ".ico", ".jp2", ".psd", ".eps", ".dng", ".cr2", ".nef", ".arw",
    ]
    private static let longestEnding: Int = ".tiff".utf8.count
    /// No path is longer, and a value may be megabytes.
    private static let longestJudged: Int = 4096

    /// It is a URL, and so needs no folder to start from.
    let isWeb: Bool
    /// It ends like a picture's file.
    let isPicture: Bool
    /// It ends like something that is no picture.
    let isPage: Bool
    let isPath: Bool
    /// Without its query.
    private let path: String

    init(_ text: String) {
        let isInline = text.utf8.starts(with: "data:image/".utf8)
        let address = EmbeddedAddress(in: text)?.address ?? String(utf8: text.utf8.prefix(Self.longestJudged))
        let isURL = WebAddress.isWeb(address) || address.hasPrefix("//") || address.hasPrefix("file:/")
        isWeb = isInline || isURL

        let isAbsolute = address.hasPrefix("/")
        path = isWeb || isAbsolute ? address.withoutQuery : address.withoutIndex
        let isProse = !isWeb && address.utf8.contains(UInt8(ascii: "\n"))
        // Not `a.zip#sha256=…`, which is the zip itself.
        let inner = InnerAddress(parsing: address)
        let isInner = inner.map { $0.isOfParquetRow || $0.part.withoutQuery.isNamedLikePicture } ?? false
        isPicture = isInline || ((path.isNamedLikePicture || isInner) && !isProse)
        isPage = Self.pageEndings.contains(where: path.hasSuffix)

        let startsLikePath = isAbsolute || address.hasPrefix("./")
        isPath = startsLikePath && !address.utf8.contains(where: \.isSpace)
    }

    var isAddress: Bool { isWeb || isPicture || isPath }

    var isUnwieldy: Bool {
        let end = String(utf8: path.utf8.suffix(Self.longestEnding)).lowercased()
        return Self.unwieldyEndings.contains(where: end.hasSuffix)
    }

    /// A wiki calls the page about a file after that file, as in `/wiki/File:Heron.jpg`.
    var isPageNamedAfterFile: Bool {
        guard isWeb, isPicture else { return false }
        let steps = path.utf8.split { $0.is("/") }
        guard let last = steps.last, last.contains(where: { $0.is(":") }) else { return false }
        return steps.dropLast().last?.elementsEqual("wiki".utf8) ?? false
    }
}

extension [Field] {
    /// Those that are worth offering as a row's picture, the likelier first.
    package var possiblePictures: [Field] {
        let judged = map { (field: $0, traits: ValueTraits($0.value)) }
        let pictures = judged.filter(\.traits.isPicture)
        let others = judged.filter { $0.traits.isAddress && !$0.traits.isPicture && !$0.traits.isPage }
        return (pictures + others).map(\.field)
    }
}

extension String {
    /// An address up to its query or its fragment.
    var withoutQuery: String {
        withRawBytes { bytes in
            let path = bytes.withoutQuery
            return path.count < bytes.count ? String(utf8: path) : self
        }
    }

    /// Such as `img/heron`, and not `image/png`, `3/4` or `n/a`.
    var couldBeRelativePath: Bool {
        guard contains("/"), !contains(":"), !contains(" /"), MediaType(self) == .missing else { return false }
        return contains(where: \.isLetter) && lowercased() != "n/a"
    }

    var isNamedLikePicture: Bool { PictureFormat.stem(ofName: self) != nil }
}

extension UnsafeRawBufferPointer {
    /// Without a fragment too.
    var withoutQuery: RawBytes {
        // `firstOf` always takes three.
        head(firstOf("?", "#", "#", from: 0))
    }
}
