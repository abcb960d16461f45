import Support

/// What has arrived of each address that nobody waits for, kept in memory for whoever comes next.
struct HeldPayloads {
    /// About 150 photos from the web, or a screenful straight from a camera.
    private static let budget: Int = 48_000_000
    /// Roughly what an entry takes beside its bytes and its key, most of it a JPEG's outline. Tiny ones must not pile up.
    private static let entryOverhead: Int = 8000

    private var payloads: RecentlyUsed<String, Payload> = RecentlyUsed(budget: Self.budget)

    mutating func keep(_ payload: Payload, for key: String) {
        var payload = payload
        payload.giveUpSpareRoom()
        let cost = payload.bytes.capacity + key.utf8.count + Self.entryOverhead
        payloads.insert(payload, for: key, cost: cost)
    }

    mutating func use(_ key: String) -> Payload? {
        payloads.use(key)
    }

    mutating func remove(_ key: String) {
        payloads.remove(key)
    }

    /// A payload larger than the whole budget is kept only until another grows as large.
    mutating func makeWay(forDownloadOf size: Int) {
        if size > Self.budget, payloads.cost > Self.budget { removeAll() }
    }

    mutating func removeAll() {
        payloads.removeAll()
    }
}
