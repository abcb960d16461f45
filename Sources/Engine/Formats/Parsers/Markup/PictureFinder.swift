/// Finds the pictures in the events of a page, and names each by the link or the figure around it.
struct PictureFinder {
    /// A link to a picture. An `img` inside it is its thumbnail.
    private struct Link {
        var picture: PagePicture
        var text: String = ""
    }

    /// Its pictures wait for its caption.
    private struct Figure {
        var pictures: [PagePicture] = []
        var caption: String = ""
        var isInCaption: Bool = false
    }

    /// In bytes. A tag that is never closed must not collect the rest of the page.
    private static let longestText: Int = 1000

    private var openLink: Link?
    private var openFigure: Figure?
    private var isInNoscript: Bool = false
    private var lastImageAddress: String?
    /// The `srcset` of a `source`, for the `img` that follows it.
    private var sourceSet: String?

    /// Returns the pictures that this event completes.
    mutating func handle(_ event: Markup.Event) -> [PagePicture] {
        let found = picture(completedBy: event)
        if openFigure != nil {
            if let found { openFigure?.pictures.append(found) }
            return handleInFigure(event)
        }
        if case .open("figure", _) = event { openFigure = Figure() }
        guard let found else { return [] }
        return [found]
    }

    private mutating func picture(completedBy event: Markup.Event) -> PagePicture? {
        switch event {
        case .open("a", let attributes):
            let unclosed = closeLink()
            if let picture = PagePicture(link: attributes) { openLink = Link(picture: picture) }
            return unclosed
        case .close("a"), .close("html"):
            return closeLink()
        case .open("img", let attributes):
            return openImage(attributes)
        case .text(let text):
            openLink?.text.append(text, whileUnder: Self.longestText)
        case .open("noscript", _):
            isInNoscript = true
        case .close("noscript"):
            isInNoscript = false
        case .open("source", let attributes):
            // One with a `media` condition may be another crop.
            if attributes["media"] == nil, let set = attributes["srcset"] { sourceSet = set }
        case .close("picture"):
            sourceSet = nil
        default:
            break
        }
        return nil
    }

    /// Returns its picture, unless that is a repeat or the thumbnail of a link.
    private mutating func openImage(_ written: [String: String]) -> PagePicture? {
        var attributes = written
        if attributes["srcset"] == nil { attributes["srcset"] = sourceSet }
        guard let image = PagePicture(image: attributes) else { return nil }
        // A picture that a script loads is often there again, for browsers without scripts.
        if isInNoscript, image.address == lastImageAddress { return nil }
        lastImageAddress = image.address

        guard var linked = openLink?.picture, linked.thumbnail == nil else { return image }
        if !image.name.isEmpty { linked.name = image.name }
        linked.thumbnail = image.thumbnail ?? image.address
        openLink?.picture = linked
        return nil
    }

    private mutating func closeLink() -> PagePicture? {
        guard let link = openLink else { return nil }
        openLink = nil
        var picture = link.picture
        // A folder index shortens long names.
        let isShortened = link.text.hasSuffix("..>")
        if picture.name.isEmpty, !isShortened { picture.name = link.text.withSingleSpaces }
        return picture
    }

    private mutating func handleInFigure(_ event: Markup.Event) -> [PagePicture] {
        switch event {
        case .open("figcaption", _):
            openFigure?.isInCaption = true
        case .close("figcaption"):
            openFigure?.isInCaption = false
        case .text(let text):
            let isInCaption = openFigure?.isInCaption ?? false
            if isInCaption { openFigure?.caption.append(text, whileUnder: Self.longestText) }
        case .close("figure"), .close("html"):
            return closeFigure()
        default:
            break
        }
        return []
    }

    private mutating func closeFigure() -> [PagePicture] {
        guard let figure = openFigure else { return [] }
        openFigure = nil
        var pictures = figure.pictures
        for index in pictures.indices where pictures[index].name.isEmpty {
            pictures[index].name = figure.caption.withSingleSpaces
        }
        return pictures
    }
}

extension String {
    fileprivate mutating func append(_ more: String, whileUnder byteLimit: Int) {
        if utf8.count < byteLimit { self += more }
    }
}
