import Foundation

actor Search {
    #if MENDED
    private var latest: Task<Void, any Error>?

    #endif
    /// The search field calls this at each key, with all of its text.
    func textChanged(to text: String) async {
        #if BROKEN
        guard let photo = try? await server.photo(named: text) else {
            return
        }
        show(photo)
        #else
        latest?.cancel()
        latest = Task {
            let photo = try await server.photo(named: text)
            // Other calls ran during that await. If one came just after
            // the photo did, its cancel was too late to make it throw.
            try Task.checkCancellation()
            show(photo)
        }
        #endif
    }

    private let server: SlowServer
    private let show: @Sendable (Photo) -> Void

    init(server: SlowServer, show: @escaping @Sendable (Photo) -> Void) {
        self.server = server
        self.show = show
    }
}
