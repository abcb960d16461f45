import Catalog

/// How the rows that have been looked at turned out, at one moment. It is worked out when asked for, and never updated.
package struct Tally: Sendable {
    package let loaded: RowSet
    package let failed: RowSet

    package init(loaded: RowSet, failed: RowSet) {
        self.loaded = loaded
        self.failed = failed
    }

    package var seen: RowSet { loaded.union(failed) }
}
