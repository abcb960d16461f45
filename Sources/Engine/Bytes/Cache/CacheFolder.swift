import Foundation
import Platform
import Support

/// The disk cache's files. Each one's date is when it was last used.
package struct CacheFolder: Sendable {
    package struct Entry: Sendable {
        package let name: String
        package let size: Int
        package let used: Seconds
    }

    package let path: String

    /// The user's own. Nil if they have no home.
    package init?() {
        guard let base = System.userFolder("XDG_CACHE_HOME", orInHome: ".cache") else { return nil }
        self.init(path: Files.join(base, "pictures"))
    }

    init(path: String) {
        self.path = path
    }

    package func entries() -> [Entry] {
        guard let files = try? Files.entries(of: path) else { return [] }
        return files.compactMap { file in
            guard let status = try? FileStatus(path: Files.join(path, file.name)) else { return nil }
            return Entry(name: file.name, size: status.size, used: status.modified)
        }
    }

    /// Returns how many there were.
    package func clear() throws -> Int {
        let entries = entries()
        for entry in entries {
            try remove(entry.name)
        }
        return entries.count
    }

    /// An entry that is gone already is no failure: another instance may have removed it.
    func remove(_ name: String) throws {
        let result = unlink(Files.join(path, name))
        guard result == 0 || errno == ENOENT else { throw Failure.system().about(path) }
    }

    /// Deletes the entries used longest ago until the rest fit, and returns the size of the rest.
    func trim(to limit: Int) -> Int {
        var newestFirst = ArraySlice(entries().sorted { $0.used > $1.used })
        var keptSize = 0
        while let entry = newestFirst.first, entry.size <= limit - keptSize {
            keptSize += entry.size
            newestFirst.removeFirst()
        }
        for entry in newestFirst {
            try? remove(entry.name)
        }
        return keptSize
    }
}
