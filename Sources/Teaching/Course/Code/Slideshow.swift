import Foundation

/// Shows each photo in turn. One that cannot be had is shown as a blank,
/// and the show goes on.
func slideshow(
    _ names: [String], from server: SlowServer, pause: Duration,
    show: @Sendable (Photo?) -> Void
) async throws {
    for name in names {
        let photo = try? await server.photo(named: name)
        #if MENDED
        // That was nil for a missing photo and for a cancel alike.
        try Task.checkCancellation()
        #endif
        show(photo)
        #if BROKEN
        try? await Task.sleep(for: pause)
        #else
        try await Task.sleep(for: pause)
        #endif
    }
}
