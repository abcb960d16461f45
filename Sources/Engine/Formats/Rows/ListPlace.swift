import Catalog
import Networking
import Platform
import Support

/// Where a list is, which is what its relative entries start from.
///
/// It is indirect because it is copied for every row, and an address has many parts.
indirect enum ListPlace: Sendable {
    case folder(String)
    case web(WebAddress)
    /// A local page whose `base` is on the web may still name local files.
    case localWithBase(WebAddress)
    /// A list from the network may name files under the folder that `--base` gives it, and no others.
    case webWithBase(folder: String)

    /// Its entries stay as they are written, with no "./" before them.
    static let currentFolder: ListPlace = .folder("")
    private static let forbiddenFile: PictureRef = .invalid(reason: "a list from the network may not name local files")

    /// Neither a slash nor a dot, as in "NO URL" or "none": more likely a remark than a file.
    static func isBareWord(_ entry: String) -> Bool {
        !entry.utf8.contains { $0.is("/") || $0.is(".") }
    }

    var isWeb: Bool {
        if case .web = self { true } else { false }
    }

    /// The place that a page's `base` names. A page from the network cannot make it a local one.
    func rebased(to base: String) -> ListPlace {
        switch self {
        case .web(let address):
            return .web(address.resolving(base) ?? address)
        case .localWithBase(let address):
            return .localWithBase(address.resolving(base) ?? address)
        case .webWithBase: return self
        case .folder(let folder):
            if let address = try? WebAddress(base) { return .localWithBase(address) }
            let isRelativeFolder = base.hasSuffix("/") && !base.hasPrefix("/")
            return isRelativeFolder ? .folder(Files.join(folder, base)) : self
        }
    }

    /// The place that `--base` names. It is a folder, whether or not it ends in a slash.
    func replaced(by base: String) -> ListPlace {
        let needsSlash = !base.hasSuffix("/") && base.withoutQuery == base
        guard let address = try? WebAddress(needsSlash ? base + "/" : base) else {
            return isWeb ? .webWithBase(folder: base) : .folder(base)
        }
        return isWeb ? .web(address) : .localWithBase(address)
    }

    /// A page writes even a local file as a URL, with escapes.
    func entry(forLink link: String) -> String {
        guard case .folder = self, WebAddress.scheme(of: link) == nil, !link.hasPrefix("//") else { return link }
        return String(utf8: PercentEscapes.decode(link.withoutQuery.utf8))
    }

    /// For a field's value, which may have text around its address.
    func locate(value: String) -> PictureRef {
        locate(EmbeddedAddress(in: value)?.address ?? value)
    }

    func locate(_ entry: String) -> PictureRef {
        let whole = locate(file: entry)
        guard let inner = InnerAddress(parsing: entry) else { return whole }
        // A file may really have such a name.
        if case .file(let path) = whole, Files.exists(path) { return whole }
        // An archive's own rows name it like this, and no base moves it.
        if case .localWithBase = self, inner.isLocal, Files.exists(inner.container) { return .inside(inner) }
        switch locate(file: inner.container) {
        case .web(let address): return .inside(InnerAddress(container: address, part: inner.part))
        case .file(let path): return .inside(InnerAddress(container: Files.absolute(path), part: inner.part))
        case .inline, .inside, .invalid: return whole
        }
    }

    private func locate(file entry: String) -> PictureRef {
        if WebAddress.isWeb(entry) { return .web(entry) }
        if entry.isEmpty { return .invalid(reason: "this row has no picture address") }
        guard let scheme = WebAddress.scheme(of: entry) else { return locate(relative: entry) }
        if scheme == "data" { return .inline(entry) }
        if scheme == "file" { return locate(fileURL: entry) }
        // Without the slashes, it may be a file with a colon in its name.
        let hasHost = entry.utf8.dropFirst(scheme.count).starts(with: "://".utf8)
        return hasHost ? .invalid(reason: "\(scheme) addresses are not supported") : locate(relative: entry)
    }

    /// Whether the entry names something on this machine.
    func hasFile(_ entry: String) -> Bool {
        guard let path = locate(entry).localPath else { return false }
        return Files.exists(path)
    }

    /// Whether it is more than text with a slash at its start, as code and settings are full of.
    func isSureAddress(_ text: String) -> Bool {
        let traits = ValueTraits(text)
        if traits.isPicture || text.withoutQuery.isNamedLikePicture { return true }
        if text.hasPrefix("//") { return text.dropFirst(2).prefix { $0 != "/" && $0 != " " }.dropLast().contains(".") }
        if traits.isWeb { return true }
        return traits.isPath && (isWeb || hasFile(text))
    }

    private func locate(relative written: String) -> PictureRef {
        let entry = written.withoutIndex
        switch self {
        case .web(let base), .localWithBase(let base):
            let isRemark = Self.isBareWord(entry) && entry.utf8.contains(UInt8(ascii: " "))
            guard !isRemark, let address = base.resolving(entry) else { return .invalid(reason: "not a URL") }
            return .web(address.written)
        case .webWithBase(let folder):
            let leavesFolder =
                entry.utf8.first == UInt8(ascii: "/")
                || entry.utf8.split { $0.is("/") }.contains { $0.elementsEqual("..".utf8) }
            return leavesFolder ? Self.forbiddenFile : .file(Files.join(folder, entry))
        case .folder(let folder):
            if entry.utf8.starts(with: "//".utf8) { return .web("https:" + entry) }
            if entry.utf8.starts(with: "/".utf8) { return .file(entry) }
            return .file(Files.join(folder, entry))
        }
    }

    private func locate(fileURL: String) -> PictureRef {
        switch self {
        case .web, .webWithBase: return Self.forbiddenFile
        case .folder, .localWithBase: break
        }
        var path = Array(fileURL.utf8.dropFirst("file:".count))
        if path.has("//localhost/") {
            path.removeFirst("//localhost".count)
        } else if path.has("///") {
            path.removeFirst("//".count)
        } else if path.has("//") {
            return .invalid(reason: "the file is on another host")
        }
        return .file(String(utf8: PercentEscapes.decode(path)))
    }
}

extension String {
    /// `Heron.jpg` for `Heron.jpg#2`, which is how sets of captions number those of one picture.
    var withoutIndex: String {
        guard let last = utf8.last, last.isDigit, let hash = utf8.lastIndex(of: UInt8(ascii: "#")) else { return self }
        let name = String(utf8: utf8[..<hash])
        let isIndex = utf8[hash...].dropFirst().allSatisfy(\.isDigit)
        return isIndex && name.isNamedLikePicture ? name : self
    }
}
