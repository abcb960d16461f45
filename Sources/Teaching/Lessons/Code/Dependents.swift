import Foundation

enum Dependents {
    static func run(_ version: Version, _ lab: Lab) throws -> [String] {
        let photo = Photo(1, in: lab)
        let (download, filter) = start(photo)
        defer { download.cancel() }
        try lab.wait { photo.fraction > 0.3 }
        lab.log("the row leaves the view")
        switch version {
        case .broken: cancelDownload(download, filter)
        case .mended: cancelBoth(download, filter)
        }
        try lab.wait { download.isFinished && filter.isFinished }
        switch photo.filtering {
        case .notRun: return ["The filter never ran."]
        case .gotNothing: return ["The filter ran on nothing."]
        case .gotPicture: return ["The photo arrived before the cancel."]
        }
    }

    // MARK: Both

    static func start(_ photo: Photo) -> (Operation, Operation) {
        let download = FinishEarly.Download(photo)
        let filter = BlockOperation { photo.filter() }
        filter.addDependency(download)
        let queue = OperationQueue()
        queue.addOperations([filter, download], waitUntilFinished: false)
        return (download, filter)
    }

    // MARK: Broken

    static func cancelDownload(_ download: Operation, _ filter: Operation) {
        // A cancelled operation finishes, which is all a dependent asks.
        download.cancel()
    }

    // MARK: Mended

    static func cancelBoth(_ download: Operation, _ filter: Operation) {
        // On Linux a download does not keep its dependents alive.
        filter.removeDependency(download)
        // The filter first, or the download's end could start it.
        filter.cancel()
        download.cancel()
    }
}
