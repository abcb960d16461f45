/// What a finished entry gives its rows.
extension FeedEntry {
    struct RowPicture {
        /// Empty if the entry has no picture: it is still a row, and one that fails.
        let address: String
        var thumbnail: String?
    }

    /// In characters. The whole of an article is not worth keeping for each row.
    private static let longestDetail: Int = 500
    private static let tagsWithHTML: [String] = ["content:encoded", "content", "description", "summary"]

    var title: String {
        let title = texts["title"] ?? texts["media:title"] ?? ""
        return title.withSingleSpaces
    }

    /// The fields of its rows: the texts that are not HTML, and the link.
    var details: [String: String] {
        var details: [String: String] = [:]
        for (tag, text) in texts {
            let detail = String(text.prefix(Self.longestDetail)).withSingleSpaces
            if !detail.isEmpty, !detail.contains("<") { details[tag] = detail }
        }
        if let link { details["link"] = link }
        return details
    }

    /// One for each row.
    func rowPictures() -> [RowPicture] {
        guard !pictures.isEmpty else { return [RowPicture(address: standInAddress() ?? "")] }
        // Blogs put their author's avatar beside each entry's pictures.
        let withoutAvatars = pictures.indices.filter { !pictures[$0][0].address.contains("/avatar") }
        let shown = withoutAvatars.isEmpty ? Array(pictures.indices) : withoutAvatars
        return shown.map { rowPicture(at: $0, isOnlyOne: withoutAvatars.count <= 1) }
    }

    private func rowPicture(at index: Int, isOnlyOne: Bool) -> RowPicture {
        let versions = pictures[index].sorted { $0.width > $1.width }
        let largest = versions[0]
        // A thumbnail that names no picture can only be trusted where there is just one.
        let thumbnail = thumbnails.first { $0.picture == index || ($0.picture == nil && isOnlyOne) }
        if let thumbnail { return RowPicture(address: largest.address, thumbnail: thumbnail.address) }
        if let smallest = versions.last, smallest.width < largest.width {
            return RowPicture(address: largest.address, thumbnail: smallest.address)
        }
        return RowPicture(address: largest.address)
    }

    /// For an entry with no enclosure: its thumbnail, the first picture in its text, or its link if that is to one.
    private func standInAddress() -> String? {
        if let thumbnail = thumbnails.first { return thumbnail.address }
        for tag in Self.tagsWithHTML {
            guard let html = texts[tag], let address = WebPage.firstPicture(in: html) else { continue }
            return bases[tag]?.resolve(address)
        }
        guard let link = details["link"], ValueTraits(link).isPicture else { return nil }
        return bases["link", default: .theListsOwn].resolve(link)
    }
}
