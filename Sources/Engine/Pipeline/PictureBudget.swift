import Catalog
import Graphics
import Requests
import Support

/// Says which finished pictures have to go, so that the rest fit in memory. The pictures are the scheduler's.
struct PictureBudget {
    /// A row whose picture went for lack of room did load, all the same.
    private(set) var evictedRows: RowSet = RowSet()
    private var costs: RecentlyUsed<WorkKey, Void>

    init(bytes: Int) {
        costs = RecentlyUsed(budget: bytes)
    }

    /// Returns the keys whose pictures have to go. Those that are `unseen` go without a trace.
    mutating func admit(
        _ picture: Rendition, for key: WorkKey, sparing wanted: Set<WorkKey>, unseen: Set<WorkKey> = []
    ) -> [WorkKey] {
        let evicted = costs.insert((), for: key, cost: picture.memoryCost, isPinned: wanted.contains)
        for key in evicted where key.field == nil && !unseen.contains(key) { evictedRows.insert(key.row) }
        return evicted
    }

    mutating func use(_ key: WorkKey) {
        costs.use(key)
    }

    mutating func remove(_ key: WorkKey) {
        costs.remove(key)
    }
}
