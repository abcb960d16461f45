/// The fields of a list that hold the picture and its thumbnail, and what the user should know of the others.
struct PictureFields {
    /// Pictures that the list has and that get no row.
    enum LeftOut: Equatable {
        case nothing
        /// The other elements of an array, whose path this is.
        case furtherElements(family: String)
        case furtherAddressesInCell
    }

    /// A picture as wide as this is no thumbnail, whatever it is called.
    private static let tooWideForThumbnail: Int = 2000
    /// Scores nearer than this leave the choice in doubt.
    private static let closeScores: Double = 0.5

    let picture: String
    private(set) var thumbnail: String?
    /// Fields that could as well be the picture.
    private(set) var rivals: [String] = []
    private(set) var leftOut: LeftOut = .nothing

    /// The user has said which.
    init(named name: String) {
        picture = name
    }

    /// Nil if no field holds pictures.
    init?(guessingAmong fields: [FieldSurvey]) {
        let ranked = fields.filter(\.holdsAddresses).sorted { $0.pictureScore > $1.pictureScore }
        guard let best = Self.best(among: ranked), Self.mayBePictures(best) else { return nil }
        picture = best.name

        var others = ranked.filter { $0.name != best.name }
        leftOut = Self.leftOut(byChoosing: best, over: others)
        if leftOut != .nothing { others.removeAll { $0.family == best.family } }
        others.removeAll { $0.isWeb != best.isWeb || $0.values == best.values }

        thumbnail = Self.thumbnail(for: best, among: others)?.name
        for other in others where other.name != thumbnail && !other.meaning.saysSmall {
            if abs(other.pictureScore - best.pictureScore) < Self.closeScores { rivals.append(other.name) }
        }
    }

    /// A thumbnail is the picture only when nothing larger is one.
    private static func best(among ranked: [FieldSurvey]) -> FieldSurvey? {
        guard let first = ranked.first else { return nil }
        guard first.meaning.saysSmall else { return first }
        return ranked.first { isLargerVersion($0, of: first) } ?? first
    }

    private static func isLargerVersion(_ field: FieldSurvey, of small: FieldSurvey) -> Bool {
        guard !field.meaning.saysSmall, field.isWeb == small.isWeb else { return false }
        if field.looksLikePictures { return true }
        let isAlike = field.host == small.host && field.endsLikePictures == small.endsLikePictures
        return isAlike && !field.meaning.saysSomethingElse
    }

    /// Avatars will do when there is nothing else; links to documentation will not.
    private static func mayBePictures(_ field: FieldSurvey) -> Bool {
        guard field.meaning.saysSomethingElse else { return true }
        return field.endsLikePictures || field.meaning.saysPicture || field.meaning.saysPerson
    }

    private static func leftOut(byChoosing best: FieldSurvey, over others: [FieldSurvey]) -> LeftOut {
        let family = best.family
        let hasSiblings = others.contains { $0.family == family }
        if hasSiblings, family.count > 1 { return .furtherElements(family: family) }
        if best.hasSeveralInOneValue { return .furtherAddressesInCell }
        return .nothing
    }

    private static func thumbnail(for best: FieldSurvey, among others: [FieldSurvey]) -> FieldSurvey? {
        let pictures = others.filter(\.looksLikePictures)
        let smallerByName = pictures.filter { isSmallerByName($0, than: best) }
        if let small = smallerByName.first(where: { $0.meaning.saysSmall && !$0.meaning.saysTiny }) { return small }
        return narrowest(among: pictures, under: best) ?? smallerByName.first
    }

    private static func isSmallerByName(_ field: FieldSurvey, than best: FieldSurvey) -> Bool {
        if field.meaning.saysLarge || best.meaning.saysSmall { return false }
        if let width = field.width, width >= tooWideForThumbnail { return false }
        return field.meaning.saysSmall || best.meaning.saysLarge
    }

    /// Of those that are wide enough to be a thumbnail.
    private static func narrowest(among pictures: [FieldSurvey], under best: FieldSurvey) -> FieldSurvey? {
        guard var widthToBeat = best.width else { return nil }
        var narrowest: FieldSurvey?
        for field in pictures {
            guard let width = field.width, width >= FieldSurvey.thumbnailWidth, width < widthToBeat else { continue }
            narrowest = field
            widthToBeat = width
        }
        return narrowest
    }
}
