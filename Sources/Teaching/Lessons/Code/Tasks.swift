import Foundation
import Platform
import ViewportKit

package enum Tasks {
    typealias Load = @Sendable (Photo) async -> Void
    typealias CallOff = () -> Void

    static func run(_ version: Version, _ lab: Lab) throws -> [String] {
        let load: Load = version == .broken ? deaf : listening
        let tasks = try scroll("Task", lab) { rows in
            let task = show(rows, load: load)
            return { task.cancel() }
        }
        let queue = try scroll("Operation", lab) { rows in
            let queue = show(rows)
            return { queue.cancelAllOperations() }
        }
        return [tasks, queue]
    }

    /// Shows some rows, scrolls them away half done, and asks the server.
    private static func scroll(
        _ name: String, _ lab: Lab, show: ([Photo]) -> CallOff
    ) throws -> String {
        let earlier = lab.server.visits.count
        let rows = (1...lab.settings.jobs).map { Photo($0, in: lab, name: name) }
        defer { for row in rows { row.hangUp() } }
        let cancel = show(rows)
        try lab.wait { rows.contains { $0.fraction > 0.3 } }
        lab.log("the rows leave the view: cancel()")
        cancel()
        try lab.wait {
            rows.allSatisfy(\.hasEnded)
                && !lab.server.visits.contains(where: \.isOpen)
        }
        let visits = lab.server.visits.dropFirst(earlier)
        let count = visits.count { $0.hungUp != nil }
        return "\(name): the server saw \(count) of \(visits.count) hang up."
    }

    // MARK: Broken

    /// Cancelling a task only sets a flag, and nothing here looks at it.
    static func deaf(_ photo: Photo) async {
        await withCheckedContinuation { photo.fetch(then: $0.resume) }
    }

    // MARK: Mended

    static func listening(_ photo: Photo) async {
        await withTaskCancellationHandler {
            await withCheckedContinuation { photo.fetch(then: $0.resume) }
        } onCancel: {
            photo.hangUp()
        }
    }

    // MARK: Both

    /// Cancelling the task cancels every child in its group.
    static func show(_ rows: [Photo], load: @escaping Load) -> Task<Void, Never> {
        Task {
            await withDiscardingTaskGroup { group in
                for photo in rows { group.addTask { await load(photo) } }
            }
        }
    }

    // MARK: Both, As operations

    package final class Download: AsyncOperation, @unchecked Sendable {
        let photo: Photo  // Immutable, so any thread may use it.
        init(_ photo: Photo) {
            self.photo = photo
            super.init()
        }
        package override func main() {
            onCancel(photo.hangUp)  // The cancellation handler.
            photo.fetch { self.finish() }  // The continuation.
        }
    }

    /// The queue is the group: cancelAllOperations() cancels them all.
    static func show(_ rows: [Photo]) -> OperationQueue {
        let queue = OperationQueue.named("rows", width: rows.count)
        for photo in rows { queue.addOperation(Download(photo)) }
        return queue
    }
}
