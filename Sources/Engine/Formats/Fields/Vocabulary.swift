/// The everyday words that the names of fields are made of, by what they say.
enum Vocabulary {
    static let picture: Set<String> = [
        "image", "img", "photo", "picture", "pic", "src", "download", "media", "file", "cover", "poster", "jpg", "jpeg",
        "png", "gallery",
    ]
    static let address: Set<String> = [
        "url", "uri", "href", "link", "path", "address", "source", "location", "filename",
    ]

    static let original: Set<String> = ["full", "original", "orig", "raw", "max", "master", "fullsize", "extralarge"]
    static let highResolution: Set<String> = ["hd", "hires", "high"]
    static let large: Set<String> = highResolution.union(["large", "big"])
    static let medium: Set<String> = ["medium", "regular"]
    static let small: Set<String> = ["thumb", "thumbnail", "small", "preview", "low"]
    static let tiny: Set<String> = ["tiny", "mini", "icon", "square", "sq"]

    /// A picture besides the main one.
    static let extra: Set<String> = ["additional", "extra", "other", "alternate", "alternative", "secondary", "more"]
    /// A picture that stands for a whole collection.
    static let decoration: Set<String> = ["cover", "banner", "header", "background"]

    /// An address that is no picture, or none of this record's.
    static let other: Set<String> = [
        "page", "landing", "html", "permalink", "license", "licence", "rights", "website", "homepage", "self", "api",
        "detail", "video", "audio", "next", "logo", "documentation", "docs", "emoji",
    ]
    /// Such a page's address may end as its picture's does.
    static let pageAboutPicture: Set<String> = ["description", "about", "info", "view", "viewer", "share", "context"]
    /// What a picture illustrates. Its address is likely that of a page.
    static let subject: Set<String> = ["product", "post", "article", "story", "listing", "shop", "store"]
    static let person: Set<String> = [
        "avatar", "profile", "author", "user", "owner", "creator", "photographer", "uploader", "artist", "account",
        "contributor",
    ]
    static let place: Set<String> = ["location", "city", "country", "place"]
    /// What many records are filed under, or were made with.
    static let category: Set<String> = [
        "tag", "tags", "category", "categories", "keyword", "keywords", "topic", "topics", "genre", "genres", "app",
        "application", "client", "camera", "exif", "provider",
    ]
    /// Words for machines or for lawyers, however much they differ from row to row.
    static let technicality: Set<String> = [
        "type", "kind", "status", "method", "format", "mime", "encoding", "hash", "blurhash", "checksum", "credit",
        "attribution", "license", "licence",
    ]
    /// What is under such a name still belongs to the record itself.
    static let wrapper: Set<String> = [
        "data", "meta", "metadata", "attributes", "properties", "fields", "info", "details", "record", "node", "item",
        "edges",
    ]

    /// How good a name for a row each of these promises.
    static let titles: [String: Double] = [
        "title": 5, "name": 4, "caption": 4, "headline": 4, "label": 3, "alt": 3, "text": 3, "description": 2.5,
        "prompt": 2.5, "filename": 2, "summary": 1.5, "key": 1, "id": 0.5,
    ]
    static let identifier: Set<String> = ["id", "uid", "uuid", "guid"]
    /// Alone, each is the text of a post. In `content_type` it is not.
    static let body: Set<String> = ["content", "body", "message"]

    /// The words that a run of letters such as `hdurl` is split into.
    static let known: Set<String> = Set(
        [picture, address, original, large, medium, small, tiny, other, person, Set(titles.keys)].joined())
}
