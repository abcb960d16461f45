import Foundation
import ViewportKit

package enum FinishEarly {
    static func run(_ version: Version, _ lab: Lab) throws -> [String] {
        let photo = Photo(1, in: lab)
        let download = version == .broken ? Plain(photo) : Download(photo)
        filter(photo, after: download)
        try lab.wait { download.isFinished }
        lab.log("the download operation says isFinished")
        try lab.wait { photo.hasEnded && photo.filtering != .notRun }
        return photo.filtering == .gotPicture
            ? ["The filter waited, and got the picture."]
            : ["The filter got no picture: it ran before the bytes came."]
    }

    // MARK: Broken

    final class Plain: Operation, @unchecked Sendable {
        let photo: Photo  // Immutable, so any thread may use it.
        init(_ photo: Photo) { self.photo = photo }

        /// A plain Operation is finished when main() returns.
        override func main() {
            photo.fetch(then: {})
        }
    }

    // MARK: Mended

    package final class Download: AsyncOperation, @unchecked Sendable {
        let photo: Photo  // Immutable, so any thread may use it.
        init(_ photo: Photo) {
            self.photo = photo
            super.init()
        }

        /// An AsyncOperation is finished when it says so.
        package override func main() {
            onCancel(photo.hangUp)
            photo.fetch(then: { self.finish() })
        }
    }

    // MARK: Both

    static func filter(_ photo: Photo, after download: Operation) {
        let filter = BlockOperation { photo.filter() }
        filter.addDependency(download)
        let queue = OperationQueue()
        queue.addOperations([filter, download], waitUntilFinished: false)
    }
}
