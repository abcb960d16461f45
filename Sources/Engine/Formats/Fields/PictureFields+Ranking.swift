import Foundation

/// Puts the fields that hold addresses in order: first by three rules, then by points.
extension PictureFields {
    /// A field that fewer records have is no reason to pass over another.
    private static let leastCoverage: Double = 0.25

    /// The likeliest first. Of two that are as likely, the earlier.
    static func ranked(_ addresses: [FieldSurvey]) -> [FieldSurvey] {
        let contenders = withoutLaterElements(withoutRelated(withoutUnwieldy(addresses)))
        let scored = contenders.map { (field: $0, score: $0.pictureScore) }
        return scored.sorted { $0.score > $1.score }.map(\.field)
    }

    /// A format that can be shown comes before one that cannot.
    private static func withoutUnwieldy(_ fields: [FieldSurvey]) -> [FieldSurvey] {
        let showable = fields.filter { !$0.isUnwieldy }
        return substantial(among: fields).allSatisfy(\.isUnwieldy) ? fields : showable
    }

    /// The record's own picture comes before a related record's.
    private static func withoutRelated(_ fields: [FieldSurvey]) -> [FieldSurvey] {
        let pictures = substantial(among: fields).filter { !$0.meaning.saysSmall }
        guard let nearest = pictures.map(\.remoteness).min() else { return fields }
        return fields.filter { $0.remoteness <= nearest }
    }

    /// An array's first picture comes before its others.
    private static func withoutLaterElements(_ fields: [FieldSurvey]) -> [FieldSurvey] {
        var familiesWithPicture: Set<String> = []
        var kept: [FieldSurvey] = []
        for field in fields {
            if field.path.isInArray, familiesWithPicture.contains(field.path.family) { continue }
            kept.append(field)
            if field.path.isInArray, field.looksLikePictures { familiesWithPicture.insert(field.path.family) }
        }
        return kept
    }

    /// Those that have real pictures, and enough of them, and are no bare file names beside URLs.
    private static func substantial(among fields: [FieldSurvey]) -> [FieldSurvey] {
        let hasURLs = fields.contains(where: \.isWeb)
        return fields.filter { field in
            guard field.looksLikePictures, field.coverage >= leastCoverage, !field.isSameFewAgain else { return false }
            return field.isWeb || !hasURLs
        }
    }
}

extension FieldSurvey {
    /// A picture gains points each time its width doubles from this.
    static let thumbnailWidth: Int = 100
    /// In fewer values, a repeat is chance.
    private static let fewestToShowRepeats: Int = 4

    /// The same few again and again are licences or avatars.
    var isSameFewAgain: Bool { keepsRepeating && values.count >= Self.fewestToShowRepeats }

    /// How likely it is that this field holds the picture. The points mean something only beside each other.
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
        if meaning.saysExtra { score -= 2 }
        // So little that the field is still named as a rival.
        if FieldName(path.last).saysAddressOfSubject { score -= 0.4 }
        if path.leadsElsewhere { score -= 1 }
        if isNamedAsPage { score -= 3 }
        if meaning.saysSomethingElse { score -= 9 }
        // A bare file name beside a URL is usually where someone once saved it.
        if isWeb { score += 7.5 }
        if isSameFewAgain { score -= 2 }
        // Only to break a tie.
        score -= 0.05 * Double(path.parents.count)
        return score
    }
}
