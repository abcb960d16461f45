/// Where a picture's bytes lie. Two that are equal name the same bytes, so it is a key for sharing and keeping them.
package enum PictureRef: Hashable, Sendable {
    case web(String)
    case file(String)
    /// A `data:` URL.
    case inline(String)
    case inside(InnerAddress)
    /// The row names nothing that could be read.
    case invalid(reason: String)

    /// The file on this machine that is the picture, or holds it.
    package var localPath: String? {
        switch self {
        case .file(let path): path
        case .inside(let address) where address.isLocal: address.container
        case .web, .inline, .inside, .invalid: nil
        }
    }
}
