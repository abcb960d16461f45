import Support

/// A picture that a page shows or links to.
struct PagePicture {
    /// Empty if the page gives none.
    var name: String
    let address: String
    var thumbnail: String?
}

extension PagePicture {
    /// One entry of a `srcset`.
    private struct Candidate {
        let address: Substring
        /// A width or a density: only the order matters.
        var size: Double = 1
    }

    /// Where pages keep the real address until a script loads it.
    private static let lazyAttributes: [String] = [
        "data-src", "data-original", "data-lazy-src", "data-lazy", "data-url",
    ]
    private static let longestIconName: Int = "[PARENTDIR]".count

    /// From the attributes of an `a` tag. Nil unless it leads to a picture.
    init?(link attributes: [String: String]) {
        guard let address = attributes["href"], !address.isEmpty else { return nil }
        let mediaType = attributes["type"] ?? ""
        guard mediaType.hasPrefix("image/") || Self.isNamedLikePicture(link: address) else { return nil }
        self.init(name: attributes["title"] ?? "", address: address)
    }

    static func isNamedLikePicture(link address: String) -> Bool {
        guard ValueTraits("/" + address).isPicture, let lastPart = address.split(separator: "/").last else {
            return false
        }
        // A wiki's page about a picture is named like one, but with a colon.
        let fileName = lastPart.prefix { $0 != "?" }
        return !fileName.contains(":")
    }

    /// From the attributes of an `img` tag. Nil if it has no address, or is not worth a row.
    init?(image attributes: [String: String]) {
        let name = Self.firstFilled(["alt", "title"], in: attributes) ?? ""
        let lazyAddress = Self.firstFilled(Self.lazyAttributes, in: attributes)
        let isOnePixel = attributes["width"] == "1" && attributes["height"] == "1"
        let isTrackingPixel = isOnePixel && lazyAddress == nil
        if isTrackingPixel || Self.isNameOfIcon(name) { return nil }

        let sourceSet = attributes["data-srcset"] ?? attributes["data-lazy-srcset"] ?? attributes["srcset"]
        let sizes = Self.addresses(inSourceSet: sourceSet ?? "")
        let address = sizes.last ?? lazyAddress ?? attributes["src"]
        guard let address, !address.isEmpty else { return nil }
        self.init(name: name.withSingleSpaces, address: address, thumbnail: sizes.count > 1 ? sizes.first : nil)
    }

    private static func firstFilled(_ names: [String], in attributes: [String: String]) -> String? {
        names.compactMap { attributes[$0] }.first { !$0.isEmpty }
    }

    /// The icons of a folder index are called [DIR] or [IMG].
    private static func isNameOfIcon(_ name: String) -> Bool {
        guard name.hasPrefix("["), name.hasSuffix("]") else { return false }
        return name.count <= longestIconName && name == name.uppercased()
    }

    /// Smallest first, without placeholders.
    private static func addresses(inSourceSet sourceSet: String) -> [String] {
        var candidates: [Candidate] = []
        var rest = sourceSet[...]
        while let candidate = takeCandidate(from: &rest) {
            candidates.append(candidate)
        }
        candidates.sort { $0.size < $1.size }
        return candidates.map { String($0.address) }.filter { !$0.hasPrefix("data:") }
    }

    /// An address may have commas in it, but no spaces.
    private static func takeCandidate(from rest: inout Substring) -> Candidate? {
        rest = rest.drop { $0.isWhitespace || $0 == "," }
        let address = rest.prefix { !$0.isWhitespace }
        guard !address.isEmpty else { return nil }
        rest = rest[address.endIndex...]
        if address.hasSuffix(",") { return Candidate(address: address.dropLast()) }

        // Such as "640w" or "2x".
        let descriptor = rest.prefix { $0 != "," }
        rest = rest[descriptor.endIndex...]
        guard let size = Double(descriptor.trimmed.dropLast()) else { return Candidate(address: address) }
        return Candidate(address: address, size: size)
    }
}
