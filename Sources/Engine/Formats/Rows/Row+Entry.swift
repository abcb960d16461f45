import Catalog
import Foundation
import Networking
import Platform
import Support

extension Row {
    init(name: String, entry written: String, small: String, place: ListPlace) {
        let embedded = EmbeddedAddress(in: written)
        let name = name.isEmpty ? embedded?.name ?? "" : name
        let entry = embedded?.address ?? written
        let picture = place.locate(entry)
        self.init(
            name: name.isEmpty ? Self.fileName(of: written, at: picture) : name, entry: entry,
            address: Self.address(of: entry, at: picture), picture: picture,
            thumbnail: small.isEmpty ? picture : place.locate(small))
    }

    private static func address(of entry: String, at location: PictureRef) -> String {
        switch location {
        case .web(let text), .inline(let text): text
        case .file(let path): ListPlace.isBareWord(entry) && !Files.exists(path) ? entry : path
        case .invalid: entry
        }
    }

    private static func fileName(of entry: String, at location: PictureRef) -> String {
        switch location {
        case .web(let text):
            let path = text.utf8.prefix { $0 != UInt8(ascii: "?") && $0 != UInt8(ascii: "#") }
            return String(listBytes: PercentEscapes.decode(Files.name(of: String(utf8: path)).utf8))
        case .file(let path): return Files.name(of: path)
        case .inline(let text): return String(utf8: text.utf8.prefix(40).prefix { !",;".utf8.contains($0) })
        case .invalid: return entry
        }
    }
}
