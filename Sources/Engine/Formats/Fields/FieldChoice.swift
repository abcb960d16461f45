import Catalog
import Support

/// Which fields of a list's records hold the picture, its thumbnail and its name.
struct FieldChoice {
    /// How many records decide: enough to see what repeats, and few enough not to delay the first screen.
    static let sampleSize: Int = 200
    /// Distinct numbers alone score 1, and make a worse name than the address does.
    private static let leastTitleScore: Double = 1.2
    /// These two keep a message about a wide table to a few lines.
    private static let mostNamesListed: Int = 30
    private static let longestNameListed: Int = 60

    let name: String?
    private let pictures: PictureFields

    var address: String { pictures.picture }
    var thumbnail: String? { pictures.thumbnail }

    init(from records: [[Field]], options: ListOptions) throws {
        let fields = FieldSurvey.of(records)
        let names = fields.map(\.name)

        if let wanted = options.urlField {
            pictures = PictureFields(named: try Self.find(wanted, among: names, for: "--url-field"))
        } else if let guess = PictureFields(guessingAmong: fields) {
            pictures = guess
        } else {
            throw Failure("no field holds picture addresses; name one with --url-field: \(Self.list(names))")
        }

        if let wanted = options.nameField {
            name = try Self.find(wanted, among: names, for: "--name-field")
        } else {
            name = Self.bestTitle(among: fields, besides: pictures)
        }
    }

    /// What was chosen, for the user.
    var summary: String {
        var text = "picture: \(address)"
        if let thumbnail { text += ", thumbnail: \(thumbnail)" }
        if let name { text += ", name: \(name)" }
        switch pictures.leftOut {
        case .nothing:
            break
        case .furtherElements(let family):
            text += "; some records have more pictures, and --url-field \(family) gives each a row"
        case .furtherAddressesInCell:
            text += "; where a cell has several addresses, only the first is used"
        }
        if !pictures.rivals.isEmpty {
            text += "; the picture could as well be \(Self.list(pictures.rivals)), see --url-field"
        }
        return text
    }

    private static func bestTitle(among fields: [FieldSurvey], besides pictures: PictureFields) -> String? {
        let others = fields.filter { $0.name != pictures.picture && $0.name != pictures.thumbnail }
        guard let best = others.max(by: { $0.titleScore < $1.titleScore }) else { return nil }
        return best.titleScore > leastTitleScore ? best.name : nil
    }

    /// The field that the user means, by ever looser ways of naming it.
    private static func find(_ wanted: String, among names: [String], for flag: String) throws -> String {
        let lowercased = wanted.lowercased()
        if let exact = names.first(where: { $0 == wanted }) { return exact }
        if let inOtherCase = names.first(where: { $0.lowercased() == lowercased }) { return inOtherCase }
        if let number = Int(wanted), number >= 1, number <= names.count { return names[number - 1] }
        if let nested = names.first(where: { $0.lowercased().hasSuffix("." + lowercased) }) { return nested }
        // A path may begin above the records, as one that leads into an array does.
        if let endOfPath = names.first(where: { wanted.hasSuffix("." + $0) }) { return endOfPath }
        throw Failure("\(flag) \(wanted): there is no such field; there are \(list(names))")
    }

    private static func list(_ names: [String]) -> String {
        var listed = names.prefix(mostNamesListed).map { $0.prefix(longestNameListed) }
        if names.count > mostNamesListed { listed.append("…") }
        return listed.joined(separator: ", ")
    }
}
