import Catalog
import Support

/// Which fields of a list's records hold the picture, its small version and its name.
struct FieldChoice {
    static let sampleSize: Int = 200

    let address: String
    private(set) var small: String?
    private(set) var name: String?
    private var rivals: [String] = []
    private var leftOut: String = ""

    init(from records: [[Field]], options: ListOptions) throws {
        let fields = FieldSurvey.of(records)
        let ranked = fields.filter(\.holdsAddresses).sorted { $0.pictureScore > $1.pictureScore }
        if let wanted = options.urlField {
            address = try Self.find(wanted, in: fields, for: "--url-field")
        } else {
            guard let best = Self.picture(among: ranked),
                best.endsLikePictures || !best.meaning.saysSomethingElse || best.meaning.saysPicture
                    || best.meaning.saysPerson
            else {
                throw Failure(
                    "no field holds picture addresses; name one with --url-field: \(Self.list(fields.map(\.name)))")
            }
            address = best.name
            if ranked.contains(where: { $0.name != best.name && $0.family == best.family }), best.family.count > 1 {
                leftOut = "; some records have more pictures, and --url-field \(best.family) gives each a row"
            } else if best.hasSeveralInOneValue {
                leftOut = "; where a cell has several addresses, only the first is used"
            }
            let others = ranked.filter {
                $0.name != best.name && (leftOut.isEmpty || $0.family != best.family) && $0.isWeb == best.isWeb
                    && !$0.hasSameValues(as: best)
            }
            let smaller = others.filter {
                $0.looksLikePictures && !$0.meaning.saysLarge && $0.width ?? 0 < 2000
                    && ($0.meaning.saysSmall || best.meaning.saysLarge)
                    && !best.meaning.saysSmall
            }
            let narrowest = others.filter {
                $0.looksLikePictures && (100..<max(100, best.width ?? 0)).contains($0.width ?? 0)
            }.min { $0.width ?? 0 < $1.width ?? 0 }
            small = (smaller.first { $0.meaning.saysSmall && !$0.meaning.saysTiny } ?? narrowest ?? smaller.first)?.name
            rivals = others.filter { abs($0.pictureScore - best.pictureScore) < 0.5 && !$0.meaning.saysSmall }.map(
                \.name
            ).filter { $0 != small }
        }
        let titles = fields.filter { $0.name != address && $0.name != small }.sorted { $0.titleScore > $1.titleScore }
        name =
            try options.nameField.map { try Self.find($0, in: fields, for: "--name-field") }
            ?? titles.first { $0.titleScore > 1.2 }?.name
    }

    var summary: String {
        let roles = [("picture", address), ("thumbnail", small), ("name", name)].compactMap { role, field in
            field.map { "\(role): \($0)" }
        }
        return roles.joined(separator: ", ") + leftOut
            + (rivals.isEmpty ? "" : "; the picture could as well be \(Self.list(rivals)), see --url-field")
    }

    /// A thumbnail is the picture only when nothing larger is one.
    private static func picture(among ranked: [FieldSurvey]) -> FieldSurvey? {
        guard let best = ranked.first, best.meaning.saysSmall else { return ranked.first }
        let larger = ranked.first { field in
            let isAlike =
                field.host == best.host && field.endsLikePictures == best.endsLikePictures
                && !field.meaning.saysSomethingElse
            return !field.meaning.saysSmall && field.isWeb == best.isWeb && (field.looksLikePictures || isAlike)
        }
        return larger ?? best
    }

    private static func find(_ wanted: String, in fields: [FieldSurvey], for flag: String) throws -> String {
        let names = fields.map(\.name)
        let byNumber = Int(wanted).flatMap { $0 >= 1 ? names.dropFirst($0 - 1).first : nil }
        let loosely =
            names.first { $0.lowercased() == wanted.lowercased() } ?? byNumber
            ?? names.first { $0.lowercased().hasSuffix("." + wanted.lowercased()) }
        // A path may begin above the records, as one that leads into an array does.
        guard
            let name = names.first(where: { $0 == wanted }) ?? loosely
                ?? names.first(where: { wanted.hasSuffix("." + $0) })
        else {
            throw Failure("\(flag) \(wanted): there is no such field; there are \(list(names))")
        }
        return name
    }

    private static func list(_ names: [String]) -> String {
        names.prefix(30).map { $0.prefix(60) }.joined(separator: ", ") + (names.count > 30 ? ", …" : "")
    }
}
