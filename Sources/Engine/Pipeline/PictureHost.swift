import Catalog
import Networking

/// Who gives a picture's bytes. When one download from a host is slow, its others are likely to be.
package enum PictureHost: Hashable, Sendable {
    case server(authority: String)
    /// The disk, or the list itself.
    case local

    package init(of picture: PictureRef) {
        if case .inside(let address) = picture, !address.isLocal {
            self.init(of: .web(address.container))
            return
        }
        guard case .web(let text) = picture, let address = try? WebAddress(text) else {
            self = .local
            return
        }
        self = .server(authority: address.authority)
    }
}
