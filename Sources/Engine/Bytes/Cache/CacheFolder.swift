import Foundation
import Platform
import Support

/// The disk cache's files. Each one's date is when it was last used.
package struct CacheFolder: Sendable {
    package typealias Entry = (name: String, size: Int, used: Seconds)

    package let path: String

    package init?() {
        guard let base = System.userFolder("XDG_CACHE_HOME", orInHome: ".cache") else { return nil }
        path = Files.join(base, "pictures")
    }

    package func entries() -> [Entry] {
        ((try? Files.entries(of: path)) ?? []).compactMap { entry in
            (try? FileStatus(path: Files.join(path, entry.name))).map { (entry.name, $0.size, $0.modified) }
        }
    }

    /// Returns how many there were.
    package func clear() throws -> Int {
        let entries = entries()
        for entry in entries where unlink(Files.join(path, entry.name)) != 0 && errno != ENOENT {
            throw Failure.system().about(path)
        }
        return entries.count
    }

    /// Deletes the entries used longest ago until the rest fit, and returns the size of the rest.
    func trim(to limit: Int) -> Int {
        var room = limit
        var isFull = false
        for entry in entries().sorted(by: { $0.used > $1.used }) {
            isFull = isFull || entry.size > room
            if isFull { unlink(Files.join(path, entry.name)) } else { room -= entry.size }
        }
        return limit - room
    }
}
