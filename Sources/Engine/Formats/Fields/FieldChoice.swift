import Catalog
import Support

/// Which fields of a list's records hold the picture, its thumbnail and its name.
struct FieldChoice {
    /// How many records decide: enough to see what repeats, and few enough not to delay the first screen.
    static let sampleSize: Int = 200

    let pictures: PictureFields
    private(set) var name: String?
    /// Whether the names are to be rid of their tags.
    private(set) var isNameHTML: Bool = false
    /// Whether the user chose the name, or its field is called something like "title".
    private(set) var isNameCertain: Bool = false
    /// Whether the names are no more than those of files.
    private(set) var isNameOfFile: Bool = false
    /// Whether some records are a `TextPart`.
    private(set) var passesOverText: Bool = false
    /// Nil if no record is passed over for its media type.
    private(set) var typeFilter: TypeFilter?
    /// Whether nothing says that the addresses are those of pictures.
    private(set) var isBlindGuess: Bool = false

    var address: String { pictures.picture.name }
    var thumbnail: String? { pictures.thumbnail?.name }

    init(from records: [[Field]], options: ListOptions) throws {
        let sample = FieldSample(records)
        let fields = FieldSurvey.of(sample)

        if let wanted = options.urlField {
            pictures = PictureFields(named: try Self.find(wanted, among: fields, for: "--url-field"))
        } else if let guess = PictureFields(guessingAmong: TypeFilter.fieldsOfPictureRecords(fields, in: sample)) {
            pictures = guess
            weigh(TypeFilter(for: guess.picture, among: fields, in: sample))
        } else if let paths = fields.first(where: \.holdsPathsByName) {
            pictures = PictureFields(named: paths)
        } else {
            throw Failure("no field holds picture addresses; name one with --url-field: \(Self.list(fields))")
        }

        if options.urlField == nil { passesOverText = records.contains(where: TextPart.isOne) }

        if let wanted = options.nameField {
            name = try Self.find(wanted, among: fields, for: "--name-field").name
            isNameCertain = true
        } else if passesOverText {
            let rows = FieldSample(records.filter { !TextPart.isOne($0) })
            chooseName(among: FieldSurvey.of(rows), in: rows)
        } else {
            chooseName(among: fields, in: sample)
        }
    }

    /// The same choice, with names that come from outside the records.
    func named(as other: FieldChoice) -> FieldChoice {
        var choice = self
        choice.name = other.name
        choice.isNameHTML = other.isNameHTML
        return choice
    }

    /// For a list whose rows are found by their numbers, so that none may be passed over.
    var keepingEveryRecord: FieldChoice {
        var choice = self
        choice.typeFilter = nil
        choice.passesOverText = false
        return choice
    }

    private mutating func weigh(_ types: TypeFilter?) {
        isBlindGuess = pictures.isBlindGuess
        guard let types else { return }
        if types.findsPictures { isBlindGuess = false }
        if types.findsOtherFiles { typeFilter = types }
    }

    private mutating func chooseName(among fields: [FieldSurvey], in sample: FieldSample) {
        let others = fields.filter { $0.name != address && $0.name != thumbnail }
        guard let title = TitleField.best(among: others, in: sample, for: pictures.picture) else { return }
        name = title.field.name
        isNameHTML = title.isHTML
        isNameCertain = title.claimsToBeTitle
        isNameOfFile = title.field.endsLikePictures
    }

    /// The field that the user means, by ever looser ways of naming it.
    private static func find(_ wanted: String, among fields: [FieldSurvey], for flag: String) throws -> FieldSurvey {
        let lowercased = wanted.lowercased()
        if let exact = fields.first(where: { $0.name == wanted }) { return exact }
        if let inOtherCase = fields.first(where: { $0.name.lowercased() == lowercased }) { return inOtherCase }
        if let number = Int(wanted), number >= 1, number <= fields.count { return fields[number - 1] }
        if let nested = fields.first(where: { $0.name.lowercased().hasSuffix("." + lowercased) }) { return nested }
        // A path may begin above the records, as one that leads into an array does.
        if let endOfPath = fields.first(where: { wanted.hasSuffix("." + $0.name) }) { return endOfPath }
        throw Failure("\(flag) \(wanted): there is no such field; there are \(list(fields))")
    }
}
