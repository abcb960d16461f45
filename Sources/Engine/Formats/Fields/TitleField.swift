/// A field, judged as the name of its row.
struct TitleField {
    /// Of `Vocabulary.titles`, the words from this up promise words. "key" and "id" do not.
    static let leastPromiseOfTitle: Double = 2

    /// Distinct numbers alone score 1, and make a worse name than the address does.
    private static let leastScore: Double = 1.2
    /// A "title", "name" or "caption" may name a row even if it seems to be about something else. A "text" may not.
    private static let strongPromise: Double = 4
    /// What a related record's title promises, or sentences under any name: less than any title of the record's own.
    private static let faintPromise: Double = 1.5
    /// Below this share of distinct values, a field sorts the rows more than it names them.
    private static let leastDistinct: Double = 0.8
    /// Two rows may have one name by chance.
    private static let fewestToShareName: Int = 3
    private static let fewestWordsInSentence: Int = 4
    /// The start of a value shows whether it is words.
    private static let charactersJudged: Int = 40
    /// On average, in bytes. Longer values are descriptions.
    private static let longestTitle: Int = 200

    let field: FieldSurvey
    /// The path from where it parts from the picture's. What the two share says nothing.
    private let path: FieldPath
    private let meaning: FieldName

    /// Nil if the rows are better called by their file names.
    static func best(among fields: [FieldSurvey], in sample: FieldSample, for picture: FieldSurvey) -> TitleField? {
        let texts = fields.filter { !$0.values.isEmpty && !$0.isWeb }.map { TitleField($0, for: picture) }
        let own = texts.filter { $0.isAboutThisRow(in: sample) }
        var candidates = own.filter { !$0.isSharedByAll(picture) }

        // Where the titles turn out to be none, a file's name says more than a serial number.
        let hasFileNames = picture.endsLikePictures && picture.hasDistinctFileNames
        if hasFileNames, texts.contains(where: \.claimsToBeTitle) { candidates.removeAll(where: \.isNumbers) }

        let sharedTitles = own.filter { $0.claimsToBeTitle && $0.isSharedByAll(picture) }
        guard !sharedTitles.isEmpty else { return best(of: candidates) }
        if picture.hasDistinctFileNames { candidates.removeAll { $0.isNumbers || $0.isIdentifier } }
        if let title = best(of: candidates) { return title }
        // Even a title that all rows share says more than the 7 of `/photos/7`.
        return picture.hasNumbersForFileNames ? best(of: sharedTitles) : nil
    }

    private static func best(of candidates: [TitleField]) -> TitleField? {
        let scored = candidates.map { (title: $0, score: $0.score) }
        guard let best = scored.max(by: { $0.score < $1.score }), best.score > leastScore else { return nil }
        return best.title
    }

    private init(_ field: FieldSurvey, for picture: FieldSurvey) {
        self.field = field
        path = field.path.parting(from: picture.path)
        meaning = FieldName(path.name)
    }

    var claimsToBeTitle: Bool { wordsPromise >= Self.leastPromiseOfTitle && !meaning.saysPerson }

    var isHTML: Bool { holdsMostly { $0.hasPrefix("<") && $0.contains("</") } }

    /// Not about a tag, a header, an app or another of the record's pictures.
    private func isAboutThisRow(in sample: FieldSample) -> Bool {
        if meaning.saysTechnicality, wordsPromise < Self.strongPromise { return false }
        if meaning.saysCategory, field.shares.distinct < Self.leastDistinct { return false }
        let isOfLaterElement = path.parents.contains { FieldPath.isNumber($0) && $0 != "1" }
        if isOfLaterElement { return false }
        // In `{"name": "Server", "value": "nginx"}`, the name is that of a property.
        if !path.parents.isEmpty, path.last == "name", sample.hasSibling("value", of: field.path) { return false }
        guard path.leadsElsewhere else { return true }

        // A related record lends its title only if it is this row's alone.
        if meaning.saysCategory || meaning.saysTechnicality || isLong || isOneOfMany(in: sample) { return false }
        return wordsPromise >= Self.strongPromise && field.shares.distinct >= Self.leastDistinct
    }

    private func isOneOfMany(in sample: FieldSample) -> Bool {
        let secondElement = field.name.replacing(".1.", with: ".2.")
        return secondElement != field.name && !sample[secondElement].isEmpty
    }

    private func isSharedByAll(_ picture: FieldSurvey) -> Bool {
        guard field.values.count >= Self.fewestToShareName, Set(picture.values).count > 1 else { return false }
        return Set(field.values).count == 1
    }

    /// The points mean something only beside each other. Each line is one reason for or against the field.
    private var score: Double {
        // The same few words again and again are a type or a size.
        if field.keepsRepeating, wordsPromise == 0, !meaning.saysPerson { return 0 }

        var score = promise
        score += share(field.values.count(where: Self.isMostlyLetters), of: field.values.count)
        score += field.shares.distinct
        if claimsToBeTitle, field.shares.distinct < Self.leastDistinct { score -= 1.2 }
        score -= 3 * (1 - field.coverage)
        score -= 0.3 * Double(field.path.parents.count)
        // An album's cover may be a song's picture, but the song has a name of its own.
        if field.path.leadsElsewhere, !path.leadsElsewhere { score -= 0.3 }
        let isAboutAnotherThing = meaning.saysSomethingElse && !meaning.saysPerson
        if meaning.saysPlace || isAboutAnotherThing { score -= 2.5 }
        if claimsToBeTitle, meaning.saysCategory || meaning.saysTechnicality { score -= 2.5 }
        if isLong { score -= 1.5 }
        if field.values.contains(where: { $0.contains(" ") }) { score += 0.3 }
        return score
    }

    private var promise: Double {
        // `author_name` is not the picture's name.
        if meaning.saysPerson { return 0 }
        if path.leadsElsewhere { return Self.faintPromise }
        if wordsPromise == 0, isSentences { return Self.faintPromise }
        return wordsPromise
    }

    private var wordsPromise: Double {
        FieldName(path.last).saysBody ? Self.leastPromiseOfTitle : meaning.titleScore
    }

    private var isLong: Bool {
        field.values.map(\.utf8.count).reduce(0, +) > Self.longestTitle * field.values.count
    }

    private var isNumbers: Bool { holdsMostly { Int($0) != nil } && !claimsToBeTitle }

    private var isIdentifier: Bool { meaning.saysIdentifier && !claimsToBeTitle }

    private var isSentences: Bool {
        holdsMostly { value in
            let words = value.prefix(Self.charactersJudged).split(separator: " ")
            return words.count >= Self.fewestWordsInSentence && Self.isMostlyLetters(value)
        }
    }

    private func holdsMostly(_ isOfKind: (String) -> Bool) -> Bool {
        field.values.count(where: isOfKind) * 2 > field.values.count
    }

    private static func isMostlyLetters(_ value: String) -> Bool {
        let start = value.prefix(charactersJudged)
        return start.count(where: \.isLetter) * 2 >= start.count
    }
}

extension FieldSurvey {
    fileprivate var hasDistinctFileNames: Bool { Set(fileNames).count == Set(values).count }
    fileprivate var hasNumbersForFileNames: Bool { fileNames.allSatisfy { $0.allSatisfy(\.isNumber) } }

    private var fileNames: [Substring] { values.compactMap { $0.withoutQuery.split(separator: "/").last } }
}
