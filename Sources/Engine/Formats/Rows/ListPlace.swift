import Catalog
import Networking
import Platform
import Support

/// Where a list is, which is what its relative entries start from.
enum ListPlace: Sendable {
    /// Empty for the current folder.
    case folder(String)
    case web(WebAddress)
    /// A local page whose `base` is on the web may still name local files.
    case localWithBase(WebAddress)

    /// Neither a slash nor a dot, as in "NO URL" or "n.a": more likely a remark than a file.
    static func isBareWord(_ entry: String) -> Bool {
        !entry.utf8.contains { $0 == UInt8(ascii: "/") || $0 == UInt8(ascii: ".") }
    }

    /// The place that a page's `base` names. A page from the network cannot make it a local one.
    func rebased(to base: String) -> ListPlace {
        switch self {
        case .web(let address): address.resolving(base).map(ListPlace.web) ?? self
        case .localWithBase(let address): address.resolving(base).map(ListPlace.localWithBase) ?? self
        case .folder(let folder):
            (try? WebAddress(base)).map(ListPlace.localWithBase)
                ?? (base.hasSuffix("/") && !base.hasPrefix("/") ? .folder(Files.join(folder, base)) : self)
        }
    }

    /// A page writes even a local file as a URL, with escapes.
    func entry(forLink link: String) -> String {
        guard case .folder = self, WebAddress.scheme(of: link) == nil, !link.hasPrefix("//") else { return link }
        return String(utf8: PercentEscapes.decode(link.utf8.prefix { !$0.is("?") && !$0.is("#") }))
    }

    func locate(_ entry: String) -> PictureRef {
        if WebAddress.isWeb(entry) { return .web(entry) }
        if entry.isEmpty { return .invalid(reason: "this row has no picture address") }
        let scheme = WebAddress.scheme(of: entry)
        if scheme == "data" { return .inline(entry) }
        if let scheme, scheme != "file", entry.utf8.dropFirst(scheme.count).starts(with: "://".utf8) {
            return .invalid(reason: "\(scheme) addresses are not supported")
        }
        switch self {
        case .web where scheme == "file":
            return .invalid(reason: "a list from the network may not name local files")
        case _ where scheme == "file":
            return Self.locate(fileURL: entry)
        case .web(let base), .localWithBase(let base):
            let isRemark = Self.isBareWord(entry) && entry.utf8.contains(UInt8(ascii: " "))
            return (isRemark ? nil : base.resolving(entry)).map { .web($0.text) } ?? .invalid(reason: "not a URL")
        case .folder(let folder):
            if entry.utf8.starts(with: "//".utf8) { return .web("https:" + entry) }
            return .file(entry.utf8.first == UInt8(ascii: "/") ? entry : Files.join(folder, entry))
        }
    }

    private static func locate(fileURL: String) -> PictureRef {
        let rest = Array(fileURL.utf8.dropFirst("file:".count))
        let hostLength = rest.has("//localhost/") ? 11 : rest.has("///") ? 2 : 0
        if hostLength == 0, rest.has("//") { return .invalid(reason: "the file is on another host") }
        return .file(String(utf8: PercentEscapes.decode(rest.dropFirst(hostLength))))
    }
}
