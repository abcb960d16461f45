package struct CacheSettings: Sendable {
    /// A few thousand photos from the web.
    package static let usualSize: Int = 500_000_000

    let folder: CacheFolder
    let size: Int
    package var isReadOnly: Bool = false

    package init(folder: CacheFolder, size: Int) {
        self.folder = folder
        self.size = size
    }
}
