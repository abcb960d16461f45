import Catalog

/// Whoever knows how to find a picture inside another file.
package protocol PictureContainers: Sendable {
    /// Bytes that crossed the network for no row, such as an archive's directory.
    var listByteCount: Int { get }

    /// Whatever is read of that file from then on is of this version. It waits for the server.
    func version(ofRemoteFile location: String) throws -> String

    /// It waits for what it has to read, so it is not for the screen's thread.
    func open(_ picture: InnerAddress, for reading: Reading) throws -> Content
}

/// A file that is about to be read.
package struct Content {
    /// As its container claims. Nothing is spent on the strength of it.
    package let size: Int
    package let flow: any ByteFlow

    package init(size: Int, flow: any ByteFlow) {
        self.size = size
        self.flow = flow
    }
}
