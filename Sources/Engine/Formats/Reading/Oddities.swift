import Support

/// What was odd about a list's rows. Each kind is told once, at the end.
struct Oddities {
    enum Kind: String {
        case noAddress = "no picture address"
        case onlyThumbnail = "only the smaller picture's address"
        case escapedAmpersand = "&amp; in the address, which is sent as written; if that fails, replace it with &"
        case severalAddresses = "several addresses, of which the first is used; put each on a line of its own"
        case spaceInQuery = "words after a space, which are sent as part of the query; put a tab before a label"
        case extraCells = "more cells than the table has columns"
    }

    private struct Sighting {
        let kind: Kind
        /// From 1, as users count.
        let firstRow: Int
        var laterRows: Int = 0
    }

    private var sightings: [Sighting] = []

    mutating func note(_ kind: Kind, inRow row: Int) {
        if let index = sightings.firstIndex(where: { $0.kind == kind }) {
            sightings[index].laterRows += 1
        } else {
            sightings.append(Sighting(kind: kind, firstRow: row))
        }
    }

    /// In the order they were first seen.
    var notices: [String] {
        sightings.map { sighting in
            let first = "row \(Format.count(sighting.firstRow))"
            if sighting.laterRows == 0 { return "\(first) has \(sighting.kind.rawValue)" }
            return "\(first) and \(Format.count(sighting.laterRows)) more have \(sighting.kind.rawValue)"
        }
    }
}
