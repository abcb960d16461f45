import Bytes
import Catalog
import Support

/// A file inside a zip or a tar. Its name is only ever text: nothing is written there.
package struct Member: Sendable {
    enum Storage: Sendable {
        case plain(offset: Int)
        case zipped(ZipEntry)
        /// A tar's way of storing one file twice.
        case sameAs(name: String)
        case unreadable(Failure)
    }

    package let name: String
    package internal(set) var size: Int
    var storage: Storage
    /// Its place in the archive, from 0.
    var number: Int = 0
    /// From 1, among those with this name.
    var occurrence: Int = 1

    init(name: String, size: Int, storage: Storage) {
        self.name = Self.withoutCurrentFolder(name)
        self.size = size
        self.storage = storage
    }

    /// What follows the `#` in its address. A second of one name is `name?2`.
    package var part: String {
        InnerAddress.escape(name) + (occurrence > 1 ? "?\(occurrence)" : "")
    }

    package var isEncrypted: Bool {
        if case .zipped(let entry) = storage { entry.isEncrypted } else { false }
    }

    static func withoutCurrentFolder(_ name: String) -> String {
        var rest = name.utf8[...]
        while rest.starts(with: "./".utf8) { rest = rest.dropFirst("./".count) }
        return String(utf8: rest)
    }
}

/// Finds an archive's members one after another. After a throw it can be asked again, and goes on where it was.
protocol MemberScanner: AnyObject {
    /// Nil at the end. Folders are passed over.
    func next(for reading: Reading) throws -> Member?
}
