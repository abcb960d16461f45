import Foundation
import Platform
import ViewportKit

enum Group {
    static func run(_ version: Version, _ lab: Lab) throws -> [String] {
        let batch = Batch(lab)
        switch version {
        case .broken: dispatch(batch)
        case .mended: operations(batch)
        }
        try lab.wait { batch.notice != nil }
        return [batch.notice ?? "", batch.summary]
    }

    // MARK: Broken

    static func dispatch(_ batch: Batch) {
        let group = DispatchGroup()
        let places = DispatchSemaphore(value: batch.concurrency)
        for job in batch.jobs {
            group.enter()
            DispatchQueue.global().async {
                // A waiting job holds a thread, and cannot be cancelled.
                batch.countAsParked { places.wait() }
                batch.run(job) {
                    places.signal()
                    group.leave()
                }
            }
        }
        group.notify(queue: .global()) { batch.announceTheEnd() }
    }

    // MARK: Mended

    static func operations(_ batch: Batch) {
        let queue = OperationQueue.named("batch", width: batch.concurrency)
        let end = BlockOperation { batch.announceTheEnd() }
        // A waiting job is only an object in a list.
        let jobs = batch.jobs.map { job in
            ClosureOperation { done in batch.run(job, then: done) }
        }
        for job in jobs { end.addDependency(job) }
        queue.addOperations([end] + jobs, waitUntilFinished: false)
    }
}
