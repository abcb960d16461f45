import Bytes
import Catalog
import Events
import Graphics
import Requests
import Support
import ViewportKit

/// Makes each attempt's download and filter. It tries the cheap way first, and remembers where that failed.
struct RowJobs {
    private let queues: WorkQueues
    private let events: EventStream
    private let filterDelay: Seconds
    /// Rows whose small version failed, and which use the picture itself instead.
    private var rowsWithoutSmallVersion: RowSet = RowSet()
    /// Files whose start looked as if it would do, and did not.
    private var filesNeededWhole: Set<PictureRef> = []
    /// Replaced when the zoom ends, so that a filter which is still running keeps nothing alive for long.
    private var zoomedFile: ZoomedFile = ZoomedFile()

    init(queues: WorkQueues, events: EventStream, filterDelay: Seconds) {
        self.queues = queues
        self.events = events
        self.filterDelay = filterDelay
    }

    /// `earlier` is the row's picture as it was last rendered, if that is still here.
    func make(
        for request: PictureRequest, as attempt: RowAttempt, policy: Policy, earlier: Rendition?
    ) -> Job<Rendition> {
        let file = file(for: request)
        let mayStopEarly = policy.takesShortcuts && !filesNeededWhole.contains(file) && request.options.detail == nil
        let portion: Portion = mayStopEarly ? .fitting(request.options.pixelBox) : .whole
        var steps: [Job<Rendition>.Step] = []

        let input: @Sendable () throws -> FilterInput
        if let earlier, earlier.canBeRenderedAgain(with: request.options) {
            input = { .decoded(earlier.unfiltered) }
        } else if let payload = zoomedFile.payload(of: file) ?? queues.bytes.held(file, portion: portion) {
            input = { .bytes(payload, portion) }
        } else {
            let download = DownloadOperation(
                file, portion: portion, on: queues, isInterruptible: policy.interruptsWork,
                reporter: Reporter(attempt, .download, to: events))
            steps.append((download, queues.downloads))
            input = { [zoomedFile] in
                let payload = try download.takePayload()
                if request.options.detail != nil { zoomedFile.keep(payload, of: file) }
                return .bytes(payload, portion)
            }
        }

        let filter = FilterOperation<Rendition>(
            on: queues, delay: filterDelay, isInterruptible: policy.interruptsWork,
            reporter: Reporter(attempt, .filter, to: events)
        ) { [bytes = queues.bytes] checkpoint in
            do {
                let picture = try input().picture(for: request.options, checkpoint: checkpoint)
                return try Rendition(of: picture, options: request.options, checkpoint: checkpoint)
            } catch let failure as Failure {
                // Bytes that are no picture are not worth keeping.
                bytes.forget(file)
                throw failure
            }
        }
        steps.append((filter, queues.filters))
        return Job(steps) { try filter.takeOutput() }
    }

    mutating func endZoom() {
        zoomedFile = ZoomedFile()
    }

    /// Whether there is a dearer way to the picture, which the next job will then take.
    mutating func findAnotherWay(for request: PictureRequest, after error: any Error) -> Bool {
        let file = file(for: request)
        if error is FilterInput.StartIsNotEnough {
            filesNeededWhole.insert(file)
            return true
        }
        guard file != request.picture else { return false }
        rowsWithoutSmallVersion.insert(request.key.row)
        return true
    }

    private func file(for request: PictureRequest) -> PictureRef {
        rowsWithoutSmallVersion.contains(request.key.row) ? request.picture : request.smallVersion
    }
}
