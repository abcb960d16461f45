import Foundation
import Support

/// The pages that were used last, of all files.
package final class PageCache: Sendable {
    struct Key: Hashable {
        let file: UUID
        let offset: Int
    }

    private static let budget: Int = 64_000_000
    /// A page that is larger than the budget must not push out every other, nor they it.
    private static let costRange: ClosedRange<Int> = 100_000...24_000_000

    let bookmarks: Bookmarks = Bookmarks()
    private let pages: Locked<RecentlyUsed<Key, Page>> = Locked(RecentlyUsed(budget: budget))

    package init() {}

    func page(for key: Key) -> Page? { pages.withLock { $0.use(key) } }

    func remove(_ key: Key) { pages.withLock { $0.remove(key) } }

    /// Of two threads that make the same page, both get the first one's.
    func keep(_ page: Page, for key: Key) -> Page {
        pages.withLock { pages in
            if let earlier = pages.use(key) { return earlier }
            pages.insert(page, for: key, cost: page.header.unpackedSize.clamped(to: Self.costRange))
            return page
        }
    }
}
