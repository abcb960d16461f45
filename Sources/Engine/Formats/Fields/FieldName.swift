/// What a field's name says about it.
struct FieldName {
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

    var saysPicture: Bool { has(Vocabulary.picture) || saysLarge || saysSmall }
    /// `photo_image_url` says it twice, and is more likely the file than `photo_url` is.
    var saysPictureTwice: Bool { words.count(where: Vocabulary.picture.contains) > 1 }
    /// Such as "Image path", and not "Image type".
    var saysOnlyPicture: Bool {
        has(Vocabulary.picture)
            && words.allSatisfy { Vocabulary.picture.contains($0) || Vocabulary.address.contains($0) }
    }
    var saysFile: Bool { words.contains("file") }
    var saysLarge: Bool { has(Vocabulary.large) || has(Vocabulary.original) }
    var saysSmall: Bool { has(Vocabulary.small) || saysTiny }
    var saysTiny: Bool { has(Vocabulary.tiny) }
    var saysExtra: Bool { has(Vocabulary.extra) }
    var saysDecoration: Bool { has(Vocabulary.decoration) }
    var saysAddress: Bool { has(Vocabulary.address) }
    var saysPerson: Bool { has(Vocabulary.person) }
    var saysAvatar: Bool { words.contains("avatar") }
    var saysSomethingElse: Bool { has(Vocabulary.other) || saysPerson }
    /// Such as `description_url`, and not `description_image`.
    var saysPageAboutPicture: Bool { has(Vocabulary.pageAboutPicture) && !has(Vocabulary.picture) }
    /// Such as `product_url`, and not `product_image_url`.
    var saysAddressOfSubject: Bool { has(Vocabulary.subject) && saysAddress && !saysPicture }
    /// Such as "Image URL", and not "NO URL" or "Photos of 2024".
    var isOnlyAboutAddresses: Bool { (saysPicture || saysAddress) && words.allSatisfy(Vocabulary.known.contains) }
    /// Such as `location_name`, which names something other than the picture.
    var saysPlace: Bool { has(Vocabulary.place) }
    var saysCategory: Bool { has(Vocabulary.category) }
    var saysTechnicality: Bool { has(Vocabulary.technicality) }
    var saysIdentifier: Bool { has(Vocabulary.identifier) }
    var saysWrapper: Bool { words.allSatisfy(Vocabulary.wrapper.contains) }
    var saysBody: Bool { words.count == 1 && has(Vocabulary.body) }
    var titleScore: Double { words.compactMap { Vocabulary.titles[$0] }.max() ?? 0 }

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
        if Vocabulary.known.contains(String(run)) { return [String(run)] }
        let singular = String(run.dropLast())
        if run.hasSuffix("s"), Vocabulary.known.contains(singular) { return [singular] }

        guard run.count <= longestCompound else { return nil }
        for length in wordLengths.reversed() where run.count - length >= wordLengths.lowerBound {
            let first = String(run.prefix(length))
            guard Vocabulary.known.contains(first) else { continue }
            if let rest = knownWords(in: run.dropFirst(length)) { return [first] + rest }
        }
        return nil
    }
}
