/// What a field's name says about it.
struct FieldName {
    private static let picture: Set<String> = [
        "image", "img", "photo", "picture", "pic", "src", "download", "media", "file", "cover", "poster", "jpg", "jpeg",
        "png",
    ]
    private static let large: Set<String> = [
        "hd", "large", "full", "original", "orig", "raw", "hires", "big", "max", "high", "master", "fullsize",
    ]
    private static let small: Set<String> = ["thumb", "thumbnail", "small", "preview", "low"]
    private static let tiny: Set<String> = ["tiny", "mini", "icon", "square", "sq"]
    private static let address: Set<String> = [
        "url", "uri", "href", "link", "path", "address", "source", "location", "filename",
    ]
    private static let other: Set<String> = [
        "page", "landing", "html", "permalink", "license", "licence", "rights", "website", "homepage", "self", "api",
        "detail", "video", "audio", "next", "logo", "documentation", "docs",
    ]
    private static let person: Set<String> = [
        "avatar", "profile", "author", "user", "owner", "creator", "photographer", "uploader", "artist", "account",
    ]
    private static let place: Set<String> = ["location", "city", "country", "place"]
    /// How good a name for a row each of these promises.
    private static let titles: [String: Double] = [
        "title": 5, "name": 4, "caption": 4, "headline": 4, "label": 3, "alt": 3, "description": 2.5, "text": 2,
        "prompt": 2, "filename": 2, "summary": 1.5, "key": 1, "id": 0.5,
    ]
    private static let known: Set<String> = Set(
        [picture, large, small, tiny, address, other, person, Set(titles.keys)].joined())

    /// A header's cell may hold a whole article.
    private static let longestName: Int = 200
    /// Longer runs of letters are not split, since the ways to try grow fast.
    private static let longestCompound: Int = 24
    /// Of the first word in a compound.
    private static let wordLengths: ClosedRange<Int> = 2...12

    let words: [String]

    /// Splits `thumbnailUrl`, `IMAGE_URLS` and `hdurl` alike.
    init(_ name: String) {
        let runs = Self.spacingCamelCase(name.prefix(Self.longestName)).lowercased().split { !$0.isLetter }
        words = runs.flatMap { Self.knownWords(in: $0) ?? [String($0)] }
    }

    var saysPicture: Bool { has(Self.picture) || saysLarge || saysSmall }
    /// `photo_image_url` says it twice, and is more likely the file than `photo_url` is.
    var saysPictureTwice: Bool { words.count(where: Self.picture.contains) > 1 }
    var saysLarge: Bool { has(Self.large) }
    var saysSmall: Bool { has(Self.small) || saysTiny }
    var saysTiny: Bool { has(Self.tiny) }
    var saysAddress: Bool { has(Self.address) }
    var saysPerson: Bool { has(Self.person) }
    var saysSomethingElse: Bool { has(Self.other) || saysPerson }
    /// Such as "Image URL", and not "NO URL" or "Photos of 2024".
    var isOnlyAboutAddresses: Bool { (saysPicture || saysAddress) && words.allSatisfy(Self.known.contains) }
    /// Such as `location_name`, which names something other than the picture.
    var saysPlace: Bool { has(Self.place) }
    var titleScore: Double { words.compactMap { Self.titles[$0] }.max() ?? 0 }

    private func has(_ vocabulary: Set<String>) -> Bool { words.contains(where: vocabulary.contains) }

    private static func spacingCamelCase(_ name: Substring) -> String {
        var spaced = ""
        for letter in name {
            if letter.isUppercase, let previous = spaced.last, previous.isLowercase { spaced.append(" ") }
            spaced.append(letter)
        }
        return spaced
    }

    /// Nil unless the whole run is made of known words, of which the last may be a plural.
    private static func knownWords(in run: Substring) -> [String]? {
        if known.contains(String(run)) { return [String(run)] }
        let singular = String(run.dropLast())
        if run.hasSuffix("s"), known.contains(singular) { return [singular] }

        guard run.count <= longestCompound else { return nil }
        for length in wordLengths.reversed() where run.count - length >= wordLengths.lowerBound {
            let first = String(run.prefix(length))
            if known.contains(first), let rest = knownWords(in: run.dropFirst(length)) { return [first] + rest }
        }
        return nil
    }
}
