import Foundation

/// The photo, or nil if it takes longer than the limit.
func loadPhoto(
    _ name: String, from server: SlowServer, within limit: Duration
) async throws -> Photo? {
    try await withThrowingTaskGroup(of: Photo?.self) { group in
        group.addTask { try await server.photo(named: name) }
        group.addTask {
            try await Task.sleep(for: limit)
            return nil
        }
        #if MENDED
        // The group waits for the loser, so tell the loser to stop.
        defer { group.cancelAll() }
        #endif
        guard let winner = try await group.next() else { return nil }
        return winner
    }
}
