import Pipeline
import Support

/// The downloads of a save or a check at one moment, and which hosts may start another.
///
/// There are `width` places. A download that drips gives up its place to other hosts. One that gets nothing at all gives
/// it up to its own host too, since it may be just a dead link.
struct Traffic {
    struct Download {
        let host: PictureHost
        let pace: Pace
    }

    /// One host's downloads.
    private struct Load {
        var count: Int = 0
        var steady: Int = 0
        var dripping: Int = 0
        var heldUp: Int = 0

        var stalled: Int { dripping + heldUp }
        var lively: Int { count - stalled }

        mutating func add(_ pace: Pace) {
            count += 1
            switch pace {
            case .unproven: break
            case .steady: steady += 1
            case .dripping: dripping += 1
            case .heldUp: heldUp += 1
            }
        }
    }

    /// How many more than `width` may be open. Half of these are kept for hosts that are doing well.
    static let extraPlaces: Int = 2 * WorkQueues.heldUpLimit

    private let width: Int
    private let openCount: Int
    private let fairShare: Int
    private var loads: [PictureHost: Load] = [:]
    private var livelyCount: Int = 0
    /// A host with long downloads may have come first and taken more than its share. Others need not wait for that.
    private var surplus: Int = 0

    init(of running: [Download], waiting: some Sequence<PictureHost>, width: Int) {
        self.width = width
        openCount = running.count
        for download in running { loads[download.host, default: Load()].add(download.pace) }
        let hostCount = Set(loads.keys).union(waiting).count
        fairShare = width.dividedRoundingUp(by: max(1, hostCount))
        for load in loads.values {
            livelyCount += load.lively
            if load.steady > 0 { surplus += max(0, load.lively - fairShare) }
        }
    }

    func count(from host: PictureHost) -> Int {
        loads[host, default: Load()].count
    }

    func hasPlace(for host: PictureHost) -> Bool {
        let own = loads[host, default: Load()]
        let isDoingWell = 2 * own.stalled < width
        let extra = isDoingWell ? Self.extraPlaces : WorkQueues.heldUpLimit
        guard openCount < width + extra else { return false }
        var placesTaken = livelyCount + own.dripping
        if own.count < fairShare { placesTaken -= surplus }
        return placesTaken < width
    }
}
