import Foundation

/// The points mean something only beside each other. Each line is one reason for or against a field.
extension FieldSurvey {
    /// A picture gains points each time its width doubles from this.
    static let thumbnailWidth: Int = 100
    /// In fewer values, a repeat is chance.
    private static let fewestToShowRepeats: Int = 4
    /// The start of a value shows whether it is words.
    private static let charactersJudged: Int = 40
    /// On average, in bytes. Longer values are descriptions.
    private static let longestTitle: Int = 200

    /// How likely it is that this field holds the picture.
    var pictureScore: Double {
        var score = 4 * shares.pictures
        score -= 4 * shares.pages
        score += 3 * coverage
        score += 2 * shares.addresses
        if meaning.saysPicture { score += 3 }
        if meaning.saysLarge { score += 2 }
        if meaning.saysPictureTwice { score += 1 }
        if let width, endsLikePictures {
            let doublings = log2(Double(width) / Double(Self.thumbnailWidth))
            score += 0.6 * max(0, doublings)
        }
        if meaning.saysAddress { score += 0.5 }
        if meaning.saysSomethingElse { score -= 9 }
        // A bare file name beside a URL is usually where someone once saved it.
        if isWeb { score += 7.5 }
        // The same few again and again are licences or avatars.
        if keepsRepeating, values.count >= Self.fewestToShowRepeats { score -= 2 }
        return score
    }

    /// How good a name for its row this field would be.
    var titleScore: Double {
        guard !values.isEmpty, !isWeb else { return 0 }
        let saysTitle = meaning.titleScore > 0
        // The same few words again and again are a type or a size.
        if keepsRepeating, !saysTitle, !meaning.saysPerson { return 0 }

        var score = meaning.titleScore
        score += share(values.count(where: Self.isMostlyLetters), of: values.count)
        score += shares.distinct
        score -= 3 * (1 - coverage)
        let nesting = name.count { $0 == "." }
        score -= 0.3 * Double(nesting)
        // `author_name` is not the picture's name.
        if meaning.saysPerson { score -= meaning.titleScore }
        let isAboutAnotherThing = meaning.saysSomethingElse && !meaning.saysPerson
        if meaning.saysPlace || isAboutAnotherThing { score -= 2.5 }
        let totalLength = values.map(\.utf8.count).reduce(0, +)
        if totalLength > Self.longestTitle * values.count { score -= 1.5 }
        if values.contains(where: { $0.contains(" ") }) { score += 0.3 }
        return score
    }

    private static func isMostlyLetters(_ value: String) -> Bool {
        let start = value.prefix(charactersJudged)
        return start.count(where: \.isLetter) * 2 >= start.count
    }
}
