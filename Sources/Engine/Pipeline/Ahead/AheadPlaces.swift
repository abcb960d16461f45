import Events
import Requests

/// How much may be under way ahead of the view. It is little more than can run, so that little has to be cancelled.
struct AheadPlaces {
    private let downloadLimit: Int
    private let attemptLimit: Int
    private var downloadCount: Int = 0
    private var attemptCount: Int = 0
    private var hasPreview: Bool = false

    init(downloads: Int, filters: Int) {
        downloadLimit = downloads
        attemptLimit = downloads + filters
    }

    /// A preview is large, so it goes alone. Beside others, the one that is needed next would come no sooner than they.
    func hasRoom(for purpose: WorkKey.Purpose) -> Bool {
        switch purpose {
        case .preview, .detail: attemptCount == 0
        case .thumbnail: !hasPreview && downloadCount < downloadLimit && attemptCount < attemptLimit
        }
    }

    mutating func add(_ purpose: WorkKey.Purpose, at stage: Stage) {
        attemptCount += 1
        if stage == .download { downloadCount += 1 }
        if purpose == .preview { hasPreview = true }
    }
}
