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
    private static let titles: [String: Double] = [
        "title": 5, "name": 4, "caption": 4, "headline": 4, "label": 3, "alt": 3, "description": 2.5, "text": 2,
        "prompt": 2, "filename": 2, "summary": 1.5, "key": 1, "id": 0.5,
    ]
    private static let known: Set<String> = [picture, large, small, tiny, address, other, person, Set(titles.keys)]
        .reduce([]) { $0.union($1) }

    let words: [String]

    /// Splits `thumbnailUrl`, `IMAGE_URLS` and `hdurl` alike.
    init(_ name: String) {
        var spaced = ""
        for letter in name.prefix(200) {
            if letter.isUppercase, spaced.last?.isLowercase == true { spaced.append(" ") }
            spaced.append(letter)
        }
        words = spaced.lowercased().split { !$0.isLetter }.flatMap { Self.knownWords(in: $0) ?? [String($0)] }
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
    var saysPlace: Bool { has(["location", "city", "country", "place"]) }
    var titleScore: Double { words.compactMap { Self.titles[$0] }.max() ?? 0 }

    private func has(_ vocabulary: Set<String>) -> Bool { words.contains(where: vocabulary.contains) }

    private static func knownWords(in run: Substring) -> [String]? {
        if let word = [String(run), run.hasSuffix("s") ? String(run.dropLast()) : ""].first(where: known.contains) {
            return [word]
        }
        for length in stride(from: min(12, run.count - 2), through: 2, by: -1)
        where run.count <= 24 && known.contains(String(run.prefix(length))) {
            if let rest = knownWords(in: run.dropFirst(length)) { return [String(run.prefix(length))] + rest }
        }
        return nil
    }
}
