import Catalog
import Graphics
import Requests
import Support

/// Says which finished pictures have to go, so that the rest fit in memory. The pictures are the scheduler's.
struct PictureBudget {
    /// Thousands of thumbnails, or a handful of full-screen pictures.
    private static let usualBytes: Int = 40_000_000

    /// A row whose picture went for lack of room did load, all the same.
    private(set) var evictedRows: RowSet = RowSet()
    private var costs: RecentlyUsed<WorkKey, Void>

    init(bytes: Int = usualBytes) {
        costs = RecentlyUsed(budget: bytes)
    }

    /// Returns the keys whose pictures have to go.
    mutating func admit(_ picture: Rendition, for key: WorkKey, sparing visible: Set<WorkKey>) -> [WorkKey] {
        let evicted = costs.insert((), for: key, cost: picture.memoryCost, isPinned: visible.contains)
        for key in evicted { evictedRows.insert(key.row) }
        return evicted
    }

    mutating func use(_ key: WorkKey) {
        costs.use(key)
    }

    mutating func remove(_ key: WorkKey) {
        costs.remove(key)
    }
}
