import Foundation
import Support

enum MainThread {
    static func run(_ version: Version, _ lab: Lab) throws -> [String] {
        let photos = (1...lab.settings.jobs).map { Photo($0, in: lab) }
        let queue = OperationQueue()
        let waitedFor = Locked(0)
        let shown = Locked(0)
        for photo in photos {
            lab.onScreenThread {
                let show: Lab.Work = { shown.withLock { $0 += 1 } }
                switch version {
                case .broken: load(photo, then: show)
                case .mended: load(photo, on: queue, lab, then: show)
                }
                if photo.hasEnded { waitedFor.withLock { $0 += 1 } }
            }
        }
        try lab.wait { shown.current == photos.count }
        // The stall is measured when the screen's thread next comes by.
        let hasComeBy = Locked(false)
        lab.onScreenThread { hasComeBy.withLock { $0 = true } }
        try lab.wait { hasComeBy.current }
        let stall = Format.duration(lab.shared.current.longestStall)
        return [
            "The screen's longest stall was \(stall).",
            "It waited for \(waitedFor.current) of \(photos.count) photos.",
        ]
    }

    // MARK: Broken

    /// Called on the screen's thread, for each row that appears.
    static func load(_ photo: Photo, then show: Lab.Work) {
        // Until these return, nothing is drawn and no key is read.
        photo.fetchAndWait()
        photo.filter()
        show()
    }

    // MARK: Mended

    /// Called on the screen's thread, for each row that appears.
    static func load(
        _ photo: Photo, on queue: OperationQueue, _ lab: Lab,
        then show: @escaping Lab.Work
    ) {
        // This returns at once. One of the queue's threads waits instead.
        queue.addOperation {
            photo.fetchAndWait()
            photo.filter()
            // Only the screen's thread may touch the screen.
            lab.onScreenThread(show)
        }
    }
}
