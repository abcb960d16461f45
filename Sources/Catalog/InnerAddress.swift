import Support

/// The address of a picture inside a file: `a.zip#train/1.jpg`, `a.tar#0001.jpg`, `a.parquet#image:41`.
package struct InnerAddress: Hashable, Sendable {
    /// Comes after the `#` where the file's name does not show that it holds others.
    private static let marker: String = "inside:"
    private static let packedEndings: [String] = ["", ".gz", ".zst", ".zstd", ".xz", ".bz2"]
    private static let containerEndings: [String] =
        [".zip", ".cbz", ".cbt", ".parquet", ".tgz", ".tzst", ".txz", ".tbz2"] + packedEndings.map { ".tar" + $0 }
    /// Any of these would end an address in some list, or mean something in this one.
    private static let escapedCharacters: [UInt8] = Array(" %#?,;|(\"\u{7F}".utf8)
    /// Each try copies the text, which may be megabytes.
    private static let mostHashesTried: Int = 4

    /// The file's path, or its address on the network.
    package let container: String
    /// Which picture, with its escapes.
    package let part: String

    package init(container: String, part: String) {
        self.container = container
        self.part = part
    }

    /// Nil for any other address. The container is as it was written.
    package init?(parsing text: String) {
        guard text.withRawBytes({ $0.find("#") != nil }) else { return nil }
        let bytes = Array(text.utf8)
        // The last comes first, since a folder may have one in its name and a part that inview wrote has none.
        for hash in bytes.indices.reversed().lazy.filter({ bytes[$0].is("#") }).prefix(Self.mostHashesTried) {
            let before = String(utf8: bytes[..<hash])
            let after = bytes[(hash + 1)...]
            let isMarked = after.has(Self.marker)
            guard !after.isEmpty, isMarked || Self.isNamedLikeContainer(before) else { continue }
            self.init(container: before, part: String(utf8: after.dropFirst(isMarked ? Self.marker.utf8.count : 0)))
            return
        }
        return nil
    }

    package var text: String {
        let needsMarker = !Self.isNamedLikeContainer(container) || part.utf8.starts(with: Self.marker.utf8)
        return container + "#" + (needsMarker ? Self.marker : "") + part
    }

    /// Of the address of a row, whose path is absolute.
    package var isLocal: Bool { container.utf8.first == UInt8(ascii: "/") }

    /// Going by its form, which a member's name seldom has.
    package var isOfParquetRow: Bool {
        let place = part.utf8.prefix { !$0.is("?") }
        return place.last?.isDigit == true && place.last { !$0.isDigit }?.is(":") == true
    }

    package static func unescape(_ text: some StringProtocol) -> String {
        String(listBytes: PercentEscapes.decode(text.utf8))
    }

    /// A name in a form that comes through any list, pipe or terminal as it is.
    package static func escape(_ name: String) -> String {
        let isHarmless = name.harmless.utf8.elementsEqual(name.utf8)
        return PercentEscapes.encode(name) { byte in
            Unicode.ASCII.isASCII(byte) ? byte >= UInt8(ascii: " ") && !escapedCharacters.contains(byte) : isHarmless
        }
    }

    package static func isNamedLikeContainer(_ address: String) -> Bool {
        let isURL = address.withRawBytes { $0.find(text: "://") != nil }
        let path = isURL ? address.utf8.prefix { !$0.is("?") } : address.utf8[...]
        let end = String(utf8: path.suffix(".tar.zstd".utf8.count)).lowercased()
        return containerEndings.contains(where: end.hasSuffix)
    }
}
