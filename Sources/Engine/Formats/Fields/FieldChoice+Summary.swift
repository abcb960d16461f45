import Support

/// Tells the user what was chosen, and what else there is.
extension FieldChoice {
    private static let mostNamesListed: Int = 30
    private static let longestNameListed: Int = 120

    /// For a format in which `--url-field` cannot give each element of an array a row.
    var summary: String { summary(canOpen: { _ in false }) }

    /// `canOpen` says whether `--url-field` with an array's path would give each of its elements a row.
    func summary(canOpen: (_ family: String) -> Bool) -> String {
        var remarks = [chosenFields]
        var rivals = pictures.rivals

        if let family = pictures.furtherElements.first?.path.family, canOpen(family) {
            remarks.append("some records have more pictures, and --url-field \(family) gives each a row")
            rivals.removeAll { $0.path.family == family }
        } else {
            let named = Set(rivals.map(\.name))
            rivals += pictures.furtherElements.filter { !named.contains($0.name) }
        }
        if pictures.hasSeveralInOneValue {
            remarks.append("where a cell has several addresses, only the first is used")
        }
        if let typeFilter {
            remarks.append("only records whose \(typeFilter.field) is a picture's get a row")
        }
        if !pictures.unwieldy.isEmpty {
            remarks.append("passed over for a format that cannot be shown: \(Self.list(pictures.unwieldy))")
        }
        if !rivals.isEmpty {
            remarks.append("the picture could as well be \(Self.list(rivals)), see --url-field")
        }
        return remarks.joined(separator: "; ")
    }

    static func list(_ fields: [FieldSurvey]) -> String {
        list(names: fields.map(\.name))
    }

    static func list(names: [String]) -> String {
        Format.list(names, atMost: mostNamesListed, eachUpTo: longestNameListed)
    }

    private var chosenFields: String {
        var text = "picture: \(address)"
        if isBlindGuess {
            text = "warning: nothing says that these are pictures, and they may be pages; trying \(address)"
        }
        if let thumbnail { text += ", thumbnail: \(thumbnail)" }
        if let name { text += ", name: \(name)" }
        return text
    }
}
