import Imaging
import Networking
import Support

/// What a host's replies have shown so far, and so how much to ask it for. It is a plain value.
///
/// After a hang-up, all that the server has sent still crosses the line, and an HTTP/1.1 connection is lost. A part
/// ends by itself. But a part that turns out too short costs a round trip, so parts are asked for only where they help.
struct HostHabits {
    /// The first pass of a photo for the web, or a camera's thumbnail. Six of these outlast a round trip.
    private static let firstGuess: Int = 40_000
    /// Holds the header of nearly any picture that has no thumbnail in it, and fits a new connection's first packets.
    private static let firstHeaderPart: Int = 8000
    /// So a camera's header takes two more requests at most.
    private static let headerGrowth: Int = 3
    /// The first pass of a progressive file is seldom more than a seventh of it.
    private static let firstPassDivisor: Int = 7
    /// Those of the list, the grid, the preview and full screen.
    private static let boxLimit: Int = 4
    /// So many replies to a range may be something else, beyond those that were right, before none is asked for.
    private static let toleratedRefusals: Int = 3

    private var starts: RecentlyUsed<PixelSize, UsefulStarts> = RecentlyUsed(budget: Self.boxLimit)
    private var partLength: PartLength = PartLength()
    private var rangesHonoured: Int = 0
    private var rangesRefused: Int = 0
    private var hasSingleUseAddresses: Bool = false
    private var isDearToHangUp: Bool = false
    private var canJoinParts: Bool = false

    /// How many of the file's bytes should be here after the next reply. Nil asks for all.
    func limit(for address: WebAddress, toFit box: PixelSize, having payload: Payload) -> Int? {
        // Only a JPEG's start makes a picture.
        guard mayGiveParts(of: address), PictureFormat.hint(inName: address.withoutQuery) != .otherPicture else {
            return nil
        }
        let count = payload.bytes.count
        let usualStart = starts[box]?.usualStart
        guard count > 0 else { return usualStart ?? firstLimit(for: address, toFit: box) }

        let goal: Int
        switch payload.outline.prospect(toFit: box) {
        case .wholeFile, .startIsEnough: return limitOfNextPart(after: count, of: payload.total)
        case .tooEarlyToTell: goal = max(2 * count, Self.firstGuess)
        case .laterPass: goal = max(2 * count, (payload.total ?? 0) / Self.firstPassDivisor)
        }
        return Self.withoutCrumb(max(goal, usualStart ?? 0), of: payload.total)
    }

    /// The same for a file of which only the header is needed.
    func limit(forHeaderAt address: WebAddress, having payload: Payload) -> Int? {
        guard mayGiveParts(of: address) else { return nil }
        return Self.withoutCrumb(max(Self.firstHeaderPart, Self.headerGrowth * payload.bytes.count), of: payload.total)
    }

    /// The same for a file that is needed whole. Where all files are, they are left undivided.
    func limitOfNextPart(after count: Int, of total: Int?) -> Int? {
        guard startsAreOfUse, isDearToHangUp, canJoinParts, let length = partLength.length else { return nil }
        return Self.withoutCrumb(count + length, of: total)
    }

    mutating func note(_ finding: UsefulStarts.Finding, toFit box: PixelSize) {
        var known = starts[box] ?? UsefulStarts()
        known.note(finding)
        starts.insert(known, for: box, cost: 1)
    }

    mutating func note(_ response: Response, wasAskedForRange: Bool) {
        isDearToHangUp = response.isHTTP2 || response.distance.isFar
        canJoinParts = Validators(of: response).strongValidator != nil
        guard wasAskedForRange else { return }
        if case .part = Extent(of: response) {
            rangesHonoured += 1
        } else if response.status != Status.partialContent {
            noteRefusedRange()
        }
    }

    mutating func noteRefusedRange() {
        rangesRefused += 1
    }

    /// An address has given a part, and then refused both the rest and the whole.
    mutating func noteSingleUseAddress() {
        hasSingleUseAddresses = true
    }

    mutating func note(byteCount: Int, in time: Seconds, from distance: Distance) {
        partLength.note(byteCount: byteCount, in: time, from: distance)
    }

    private var startsAreOfUse: Bool { starts.values.contains { $0.usualStart != nil } }

    private func mayGiveParts(of address: WebAddress) -> Bool {
        if hasSingleUseAddresses { return false }
        // A signed address may be good for one request only, until the host has shown otherwise.
        if address.isSigned, rangesHonoured == 0 { return false }
        return rangesRefused < rangesHonoured + Self.toleratedRefusals
    }

    /// Where nothing is known to be enough.
    private func firstLimit(for address: WebAddress, toFit box: PixelSize) -> Int? {
        if starts[box] != nil { return limitOfNextPart(after: 0, of: nil) }
        if !starts.values.isEmpty { return startsAreOfUse ? Self.firstGuess : nil }
        // A new host is worth a guess only where a hang-up may cost a handshake, and a start may be of use.
        guard address.isSecure, PictureFormat.hint(inName: address.withoutQuery) == .jpeg else { return nil }
        return Self.firstGuess
    }

    /// A last few bytes are not worth a request of their own.
    private static func withoutCrumb(_ limit: Int, of total: Int?) -> Int {
        guard let total, total - limit < Payload.cheapRemainder else { return limit }
        return total
    }
}
