import Foundation

/// The photos, one after another, for a caller's `for await` loop.
func feed(of names: [String], from server: SlowServer) -> AsyncStream<Photo>
{
    AsyncStream { continuation in
        #if BROKEN
        Task {
            await produce(names, from: server, into: continuation)
        }
        #else
        let producer = Task {
            await produce(names, from: server, into: continuation)
        }
        // Called when the reader is cancelled or lets go, and at finish().
        continuation.onTermination = { _ in producer.cancel() }
        #endif
    }
}

private func produce(
    _ names: [String], from server: SlowServer,
    into continuation: AsyncStream<Photo>.Continuation
) async {
    for name in names {
        guard let photo = try? await server.photo(named: name) else {
            break
        }
        continuation.yield(photo)
    }
    continuation.finish()
}
