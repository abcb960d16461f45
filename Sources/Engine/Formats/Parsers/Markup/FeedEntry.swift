import Support

/// What has been read of one entry of a feed.
struct FeedEntry {
    /// A picture in one of the sizes that it comes in.
    struct Version {
        let address: String
        /// 0 if the feed does not say, which sorts as the smallest.
        let width: Int
    }

    struct Thumbnail {
        let address: String
        /// An index into `pictures`; nil if the feed does not say which picture it is of.
        let picture: Int?
    }

    let tag: String
    /// How many tags were open around it.
    let depth: Int
    /// By the name of the tag.
    private(set) var texts: [String: String] = [:]
    /// What the addresses in each of those texts start from.
    private(set) var bases: [String: XMLBase] = [:]
    /// Each picture has at least one version.
    private(set) var pictures: [[Version]] = []
    private(set) var thumbnails: [Thumbnail] = []
    /// Atom's link to the entry's page. RSS has it among the texts.
    private(set) var link: String?
    private var textBytes: Int = 0
    /// Whether the `media:group` that is open has begun its picture. All that is in one group is one picture.
    private var groupHasPicture: Bool = false

    init(tag: String, depth: Int) {
        self.tag = tag
        self.depth = depth
    }

    mutating func add(text: String, to field: String, base: XMLBase) throws {
        if texts[field] == nil { bases[field] = base }
        texts[field, default: ""] += text
        textBytes += text.utf8.count
        guard textBytes <= Limits.recordBytes else { throw Limits.recordTooLarge }
    }

    /// `name` is without its prefix, and `parent` is with it.
    mutating func open(_ name: String, attributes: [String: String], inside parent: String, base: XMLBase) {
        if name == "group" { groupHasPicture = false }
        let written = attributes["url"] ?? attributes["href"] ?? attributes["src"]
        guard let written, !written.isEmpty else { return }
        let address = base.resolve(written)
        let isInGroup = parent.hasSuffix(":group")

        switch name {
        case "thumbnail", "image", "img":
            let isOfLastPicture = isInGroup || parent.hasSuffix(":content")
            thumbnails.append(Thumbnail(address: address, picture: isOfLastPicture ? pictures.indices.last : nil))
        case "enclosure", "content":
            if Self.isPicture(address, attributes: attributes, assumedKind: "image") {
                addVersion(at: address, width: attributes["width"], isInGroup: isInGroup)
            }
        case "link":
            let relation = attributes["rel"] ?? "alternate"
            if relation == "alternate" {
                link = address
            } else if relation == "enclosure", Self.isPicture(address, attributes: attributes, assumedKind: "unknown") {
                addVersion(at: address, width: attributes["width"], isInGroup: isInGroup)
            }
        default:
            break
        }
    }

    private static func isPicture(_ address: String, attributes: [String: String], assumedKind: String) -> Bool {
        let kind = attributes["medium"] ?? attributes["type"] ?? assumedKind
        let traits = ValueTraits(address)
        return kind.hasPrefix("image") ? !traits.isPage : traits.isPicture
    }

    private mutating func addVersion(at address: String, width: String?, isInGroup: Bool) {
        let isKnown = pictures.joined().contains { $0.address == address }
        if isKnown { return }
        let version = Version(address: address, width: Int(width ?? "") ?? 0)
        let continuesGroup = isInGroup && groupHasPicture
        if continuesGroup || isLastPictureResized(at: address, width: width) {
            pictures[pictures.count - 1].append(version)
        } else {
            pictures.append([version])
        }
        groupHasPicture = isInGroup
    }

    /// Sizes of one picture often come ungrouped, and differ only in their query.
    private func isLastPictureResized(at address: String, width: String?) -> Bool {
        guard let width, let versions = pictures.last else { return false }
        let path = address.prefix { $0 != "?" }
        return versions.contains { version in
            let hasOtherWidth = version.width > 0 && String(version.width) != width
            return hasOtherWidth && version.address.prefix { $0 != "?" } == path
        }
    }
}
