import Foundation

/// One row's work: a download, and then a filter of what it brought.
struct RowWork {
    let download: Operation
    let filter: Operation

    /// The list calls this when the row leaves the view.
    func cancel() {
        #if MENDED
        // The filter first, or the end of the download could start it.
        // The dependency stays: taking it away could start the filter too.
        filter.cancel()
        #endif
        download.cancel()
    }

    func start(downloads: OperationQueue, filters: OperationQueue) {
        filter.addDependency(download)
        // On Linux the filter must stay alive until the download has ended.
        // This block holds both until then, and lets go by clearing itself.
        download.completionBlock = {
            withExtendedLifetime(filter) { download.completionBlock = nil }
        }
        filters.addOperation(filter)
        downloads.addOperation(download)
    }
}
