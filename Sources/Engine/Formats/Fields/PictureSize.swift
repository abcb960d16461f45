/// How large a field's name says that its picture is.
enum PictureSize: Comparable {
    case tiny
    case small
    case medium
    /// `url` is larger than `small_url` and smaller than `large_url`.
    case unstated
    case large
    /// `file_url` is the file as it was uploaded, and `large_file_url` a copy that was made from it.
    case plainFile
    case highResolution
    case original

    /// As on clothes. They count only at the end of a name, as in `url_l`.
    private static let abbreviations: [String: PictureSize] = [
        "xs": .tiny, "t": .tiny, "s": .small, "sm": .small, "m": .medium, "md": .medium, "l": .large, "lg": .large,
        "xl": .large, "o": .original,
    ]

    /// The last word that gives a size counts: `thumbnails.large` is large.
    init(_ meaning: FieldName) {
        if meaning.words.count > 1, let last = meaning.words.last, let size = Self.abbreviations[last] {
            self = size
        } else {
            self = meaning.words.compactMap(Self.init(word:)).last ?? .unstated
        }
    }

    private init?(word: String) {
        switch word {
        case _ where Vocabulary.tiny.contains(word): self = .tiny
        case _ where Vocabulary.small.contains(word): self = .small
        case _ where Vocabulary.medium.contains(word): self = .medium
        case _ where Vocabulary.highResolution.contains(word): self = .highResolution
        case _ where Vocabulary.large.contains(word): self = .large
        case _ where Vocabulary.original.contains(word): self = .original
        default: return nil
        }
    }

    /// The words of a name that all sizes of one picture share: `image` and `url`, of `large_image_url`.
    static func stem(of meaning: FieldName) -> [String] {
        meaning.words.filter { $0.count > 1 && abbreviations[$0] == nil && PictureSize(word: $0) == nil }
    }
}
