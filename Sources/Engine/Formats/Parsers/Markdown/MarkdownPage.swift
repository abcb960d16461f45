import Support

/// As much of a Markdown document's HTML as its pictures and their names need. All that it is given is HTML already.
///
/// md4c's own HTML would not do: it escapes more of an address than was written, which breaks signed ones.
final class MarkdownPage {
    private enum Link {
        case none
        case toPicture(address: String)
        case toSomethingElse(hasImage: Bool)
    }

    /// A picture with no name of its own takes that of its row: the first cell with words in it.
    private struct TableRow {
        var caption: String = ""
        var isCaptionWhole: Bool = false
    }

    /// Links that show no picture and lead to none.
    private(set) var otherLinkCount: Int = 0
    private let buffer: ByteBuffer = ByteBuffer()
    private var link: Link = .none
    private var tableRow: TableRow?
    /// An image's description may have other images in it, of which only the words count.
    private var imageDepth: Int = 0

    init() {
        buffer.append("<html><body>")
    }

    var html: [UInt8] { Array(buffer.bytes) + "</body></html>".utf8 }

    func openImage(at address: String, title: String) {
        imageDepth += 1
        guard imageDepth == 1 else { return }
        if case .toSomethingElse = link { link = .toSomethingElse(hasImage: true) }
        buffer.append("<img src=\"\(address)\" title=\"\(title)\" alt=\"")
    }

    func closeImage() {
        imageDepth -= 1
        if imageDepth == 0 { buffer.append("\">") }
    }

    func openLink(to address: String) {
        guard imageDepth == 0 else { return }
        guard Self.leadsToPicture(address) else {
            link = .toSomethingElse(hasImage: false)
            return
        }
        link = .toPicture(address: address)
        buffer.append("<a type=\"image/*\" href=\"\(address)\">")
    }

    func closeLink() {
        guard imageDepth == 0 else { return }
        if case .toPicture = link { buffer.append("</a>") }
        if case .toSomethingElse(hasImage: false) = link { otherLinkCount += 1 }
        link = .none
    }

    func add(text: String) {
        guard imageDepth == 0 else {
            buffer.append(text)
            return
        }
        switch link {
        case .toPicture(let address):
            // An address without brackets is its own text, which is no name.
            if !address.contains(text) || !text.contains("://") { buffer.append(text) }
        case .toSomethingElse, .none:
            buffer.append(text)
            if tableRow?.isCaptionWhole == false, !text.contains("://") { tableRow?.caption += text }
        }
    }

    func add(markup: String) {
        if imageDepth == 0 { buffer.append(markup) }
    }

    func openTableRow() {
        tableRow = TableRow()
        buffer.append("<figure>")
    }

    func closeTableCell() {
        guard let caption = tableRow?.caption else { return }
        let hasWords = caption.contains(where: \.isLetter)
        tableRow = hasWords ? TableRow(caption: caption, isCaptionWhole: true) : TableRow()
    }

    func closeTableRow() {
        guard let row = tableRow.take() else { return }
        buffer.append("<figcaption>\(row.isCaptionWhole ? row.caption : "")</figcaption></figure>")
    }

    /// A script that serves pictures has the file's name or its format in the query: `?id=a.jpg`, `?format=png`.
    private static func leadsToPicture(_ address: String) -> Bool {
        if PagePicture.isNamedLikePicture(link: address) { return true }
        guard !ValueTraits(address).isPage else { return false }
        let parameters = address.drop { $0 != "?" }.split(separator: "&")
        return parameters.contains { parameter in
            let value = parameter.drop { $0 != "=" }.dropFirst()
            // A whole address there is one that is being shared or searched for.
            let isAddress = value.contains(":") || value.uppercased().contains("%3A")
            return !isAddress && ".\(value)".isNamedLikePicture
        }
    }
}
