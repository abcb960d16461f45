/// The fields of a list that hold the picture and its thumbnail, and what the user should know of the others.
struct PictureFields {
    /// A picture as wide as this is no thumbnail, whatever it is called.
    private static let tooWideForThumbnail: Int = 2000
    /// Scores nearer than this leave the choice in doubt.
    private static let closeScores: Double = 0.5
    /// Many pictures on the web have no ending, so a few that do speak for the rest.
    private static let leastShareWithEndings: Double = 0.1

    let picture: FieldSurvey
    private(set) var thumbnail: FieldSurvey?
    /// For the records that lack the picture: its other sizes, the largest first.
    private(set) var smallerVersions: [FieldSurvey] = []
    /// Fields that could as well be the picture.
    private(set) var rivals: [FieldSurvey] = []
    /// Fields that were passed over because of their format.
    private(set) var unwieldy: [FieldSurvey] = []
    /// Elements of arrays that hold further pictures of the same record.
    private(set) var furtherElements: [FieldSurvey] = []
    private(set) var hasSeveralInOneValue: Bool = false
    /// Whether the field holds addresses, and nothing says of what.
    private(set) var isBlindGuess: Bool = false

    /// The user has said which, or only its name does.
    init(named field: FieldSurvey) {
        picture = field
    }

    /// Nil if no field holds pictures.
    init?(guessingAmong fields: [FieldSurvey]) {
        let addresses = fields.filter(\.holdsAddresses)
        let ranked = Self.ranked(addresses)
        guard let likeliest = Self.likeliest(among: ranked), Self.mayBePictures(likeliest) else { return nil }
        let versions = PictureVersions(of: likeliest, among: addresses)
        let best = versions.largest
        picture = best
        smallerVersions = versions.smaller
        hasSeveralInOneValue = best.hasSeveralInOneValue

        func isAlternative(_ field: FieldSurvey) -> Bool {
            field.isWeb == best.isWeb && field.values != best.values
        }
        let contenders = ranked.filter(isAlternative)
        let smaller = versions.smaller.filter(isAlternative)
        thumbnail = Self.thumbnail(for: best, among: contenders, orVersions: smaller)

        let unused = addresses.filter { isAlternative($0) && !versions.contains($0) }
        furtherElements = unused.filter { Self.isFurtherElement($0, besides: likeliest) }
        if !best.isUnwieldy { unwieldy = unused.filter { $0.isUnwieldy && !$0.meaning.saysSomethingElse } }

        rivals = versions.doubtful.filter(isAlternative)
        let scoreToReach = likeliest.pictureScore - Self.closeScores
        for field in contenders where field.name != thumbnail?.name && !versions.contains(field) {
            if !field.meaning.saysSmall, field.pictureScore > scoreToReach { rivals.append(field) }
        }

        let hasSmallVersion = thumbnail.map(best.couldBeVersion) ?? false
        isBlindGuess = !Self.showsSignOfPictures(best) && !hasSmallVersion
        if isBlindGuess { rivals = contenders.filter { Self.showsSignOfPictures($0) || $0.isPlainMember } }
    }

    /// A thumbnail is the picture only when nothing larger is one.
    private static func likeliest(among ranked: [FieldSurvey]) -> FieldSurvey? {
        guard let first = ranked.first else { return nil }
        if !showsSignOfPictures(first), !ranked.contains(where: \.looksLikePictures) {
            // In a list of people, each one's avatar is the picture, and `url` is their page.
            return ranked.first { $0.meaning.saysAvatar && $0.path.parents == first.path.parents } ?? first
        }
        guard first.meaning.saysSmall else { return first }
        return ranked.first { !$0.meaning.saysSmall && $0.couldBeVersion(of: first) } ?? first
    }

    /// Avatars will do when there is nothing else; links to documentation will not.
    private static func mayBePictures(_ field: FieldSurvey) -> Bool {
        guard field.meaning.saysSomethingElse else { return true }
        return field.endsLikePictures || field.meaning.saysPicture || field.meaning.saysPerson
    }

    private static func showsSignOfPictures(_ field: FieldSurvey) -> Bool {
        if field.shares.pictures >= leastShareWithEndings || field.looksLikePictures { return true }
        if field.endsLikePages { return false }
        // `profile_image_url` ends in a word for a picture, and `photo_page_url` does not.
        let lastWord = field.meaning.words.last { !Vocabulary.address.contains($0) }
        let subject = FieldName(lastWord ?? "")
        return subject.saysPicture || subject.saysAvatar
    }

    private static func isFurtherElement(_ field: FieldSurvey, besides picture: FieldSurvey) -> Bool {
        guard field.path.isInArray else { return false }
        if picture.path.isInArray { return field.path.family == picture.path.family }
        return field.looksLikePictures && !field.meaning.saysSmall && field.remoteness <= picture.remoteness
    }

    private static func thumbnail(
        for best: FieldSurvey, among others: [FieldSurvey], orVersions versions: [FieldSurvey]
    ) -> FieldSurvey? {
        let pictures = others.filter(\.looksLikePictures)
        let smallerByName = pictures.filter { isSmallerByName($0, than: best) }
        // A `preview_url` on a host of its own may be a sound.
        let sure = smallerByName.filter { $0.endsLikePictures || $0.host == best.host }
        if let small = sure.first(where: { $0.meaning.saysSmall && !$0.meaning.saysTiny }) { return small }
        if let narrow = narrowest(among: pictures + versions, under: best) { return narrow }
        if best.width == nil, let small = versions.last(where: { $0.size > .tiny }) { return small }
        return smallerByName.first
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
