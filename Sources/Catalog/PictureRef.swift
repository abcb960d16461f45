/// Where a picture's bytes lie. Two that are equal name the same bytes, so it is a key for sharing and keeping them.
package enum PictureRef: Hashable, Sendable {
    case web(String)
    case file(String)
    /// A `data:` URL.
    case inline(String)
    /// The row names nothing that could be read.
    case invalid(reason: String)
}
