import Catalog
import Platform
import Support

extension Row {
    /// Of a `data:` URL, whose name is its media type.
    private static let longestInlineName: Int = 40

    /// Makes a row from the texts of a list. The name and the thumbnail are empty where it has none.
    init(name listedName: String, written: String, thumbnail: String, place: ListPlace) {
        let embedded = EmbeddedAddress(in: written)
        let entry = embedded?.address ?? written
        let picture = place.locate(entry)

        var name = listedName
        if name.isEmpty, let embedded { name = embedded.name.withoutBullet.withoutEqualsSign }
        if name.isEmpty { name = Self.fileName(of: written, at: picture) }

        self.init(
            name: name, entry: entry, address: Self.address(of: entry, at: picture), picture: picture,
            thumbnail: thumbnail.isEmpty ? picture : place.locate(thumbnail))
    }

    /// The address, with a local path made absolute, for whoever reads it from another folder.
    package var absoluteAddress: String {
        guard case .file(let path) = picture, path == address else { return address }
        return Files.absolute(path)
    }

    /// The same row with another picture. A name that was only that of the old one's file goes with it.
    func showing(_ other: PictureRef, written: String) -> Row {
        let wasNamedByFile = !written.isEmpty && name == Self.fileName(of: entry, at: picture)
        let otherEntry = EmbeddedAddress(in: written)?.address ?? written
        var row = Row(
            name: wasNamedByFile ? Self.fileName(of: otherEntry, at: other) : name, entry: otherEntry,
            address: Self.address(of: otherEntry, at: other), picture: other, thumbnail: other)
        if case .inside = other { row.edition = edition }
        return row
    }

    private static func address(of entry: String, at picture: PictureRef) -> String {
        switch picture {
        case .web(let text), .inline(let text):
            return text
        case .file(let path):
            let isRemark = ListPlace.isBareWord(entry) && !Files.exists(path)
            return isRemark ? entry : path
        case .inside(let address):
            return address.text
        case .invalid:
            return entry
        }
    }

    private static func fileName(of entry: String, at picture: PictureRef) -> String {
        switch picture {
        case .web(let text):
            let escapedName = Files.name(of: text.withoutQuery)
            guard escapedName.withRawBytes({ $0.find("%") != nil }) else { return escapedName }
            return String(listBytes: PercentEscapes.decode(escapedName.utf8))
        case .file(let path):
            return Files.name(of: path)
        case .inside(let address):
            let name = Files.name(of: InnerAddress.unescape(address.part.withoutQuery))
            guard address.isOfParquetRow else { return name }
            // Every shard has an `image:41`.
            let shard = Files.name(of: address.container.withoutQuery).replacing(".parquet", with: "")
            return shard + "-" + name.replacing(":", with: "-")
        case .inline(let text):
            let mediaType = text.utf8.prefix(longestInlineName).prefix { !$0.is(",") && !$0.is(";") }
            return String(utf8: mediaType)
        case .invalid:
            return entry
        }
    }
}

extension String {
    /// The dash before an item of a list is not part of its name.
    fileprivate var withoutBullet: String {
        guard let first, "-*+•".contains(first), dropFirst().prefix(1).allSatisfy(\.isWhitespace) else { return self }
        return dropFirst().trimmed
    }

    /// Nor is the sign in `name = address`.
    fileprivate var withoutEqualsSign: String { hasSuffix(" =") ? dropLast().trimmed : self }
}
