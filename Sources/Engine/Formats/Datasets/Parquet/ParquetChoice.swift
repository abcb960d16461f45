import Bytes
import Catalog
import Containers
import Support

/// Which columns of a Parquet file hold the picture, its thumbnail and its name.
struct ParquetChoice: Sendable {
    enum Picture: Sendable {
        /// `path` names the picture, or says where it is if the row has no bytes.
        case inside(ParquetCell, path: ParquetCell?)
        case address(ParquetCell)
    }

    let picture: Picture
    let fields: FieldChoice
    /// Whether the user has named a list, and so wants a row for each of its elements.
    let opensList: Bool
    let notices: [String]
    private let cells: [String: ParquetCell]

    init(of file: ParquetFile, features: Features, options asked: ListOptions, for reading: Reading) throws {
        let light = ParquetSample.telling(among: file.columns, of: file, features: features, isHeavy: false)
        var given = asked
        given.urlField = asked.urlField.map { Self.column(meantBy: $0, in: file) }
        given.nameField = asked.nameField.map { Self.column(meantBy: $0, in: file) }
        let pictureColumns = PictureColumns(of: file, features: features, named: given.urlField)
        let isAllNamed = given.urlField != nil && given.nameField != nil
        let likelyRead = (isAllNamed ? [] : light) + pictureColumns.candidates.prefix(1).map(\.column)
        let claims = file.prefetch(likelyRead, rows: 0..<ParquetSample.rowCount(of: file), for: reading)
        defer { withExtendedLifetime(claims) {} }
        let inside = try pictureColumns.best(for: reading)

        var options = given
        options.nameField = given.nameField.map { Self.firstElement(ofList: $0, in: file) }
        options.urlField = inside?.pictureName ?? given.urlField.map { Self.firstElement(ofList: $0, in: file) }
        let needsSample = options.urlField == nil || options.nameField == nil
        let wanted = [options.urlField, options.nameField].compactMap(\.self)
        func sample(_ columns: [ParquetColumn]) throws -> ParquetSample {
            let read = needsSample ? columns.filter { $0.number != inside?.column.number } : []
            var sample = try ParquetSample(of: file, features: features, columns: read, wanted: wanted, for: reading)
            if let inside { sample.add(field: inside.pictureName) { "/\($0 + 1)" } }
            return sample
        }

        var taken = try sample(light)
        if options.urlField == nil, (try? FieldChoice(from: taken.records, options: options)) == nil {
            // A column of `data:` addresses is heavy.
            taken = try sample(ParquetSample.telling(among: file.columns, of: file, features: features, isHeavy: true))
        }
        do {
            fields = try FieldChoice(from: taken.records, options: options).keepingEveryRecord
        } catch {
            throw taken.failures.first ?? error
        }
        cells = taken.cells

        let cell: ParquetCell
        if let inside {
            cell = inside
            let path = cells[inside.column.fieldName(elements: [1]).replacing(/\.bytes$/, with: ".path")]
            picture = .inside(
                inside, path: path.flatMap { $0.column.isText ? ParquetCell($0.column, entry: inside.entry) : nil })
        } else {
            guard let addresses = cells[fields.address] else { throw Failure("there is no column \(fields.address)") }
            cell = addresses
            picture = .address(addresses)
        }
        let listNames = [cell.column.name, cell.column.pictureName]
        opensList = cell.column.listDepth > 0 && listNames.contains { $0 == given.urlField }

        var remarks = [fields.summary { _ in true }]
        if let inside, inside.column.listDepth > 0, !opensList {
            remarks.append(
                "of each row's pictures one is shown, and --url-field \(inside.column.pictureName) gives each a row")
        }
        let rivals = pictureColumns.rivals(of: inside)
        if inside != nil, !rivals.isEmpty {
            remarks.append("the picture could as well be \(FieldChoice.list(names: rivals)), see --url-field")
        }
        notices = [remarks.joined(separator: "; ")] + taken.failures.map(\.description)
    }

    func cell(of field: String?) -> ParquetCell? { field.flatMap { cells[$0] } }

    /// The exact name of a column that is given by its number, in another case, or by the end of its path.
    private static func column(meantBy wanted: String, in file: ParquetFile) -> String {
        let names = file.columns.map(\.pictureName)
        if names.contains(wanted) { return wanted }
        let outermost = file.columns.map(\.outermostName).withoutRepeats()
        if let number = Int(wanted), number >= 1, number <= outermost.count { return outermost[number - 1] }
        let ending = "." + wanted.lowercased()
        return names.first { "." + $0.lowercased() == ending } ?? names.first { $0.lowercased().hasSuffix(ending) }
            ?? wanted
    }

    /// `urls.1` for `urls`. Any other name stays as it is.
    private static func firstElement(ofList name: String, in file: ParquetFile) -> String {
        file.columns.first { $0.name == name }?.fieldName(elements: [1]) ?? name
    }
}

/// Shards with the same columns are read alike, which spares sampling each.
final class ParquetChoices: Sendable {
    private let choices: Locked<[[String]: ParquetChoice]> = Locked([:])

    func choice(for file: ParquetFile, orMake make: () throws -> ParquetChoice) rethrows -> ParquetChoice {
        let schema = file.columns.map(\.signature)
        if let earlier = choices.withLock({ $0[schema] }) { return earlier }
        let choice = try make()
        choices.withLock { $0[schema] = choice }
        return choice
    }
}
