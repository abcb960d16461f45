import Support

/// One event of Chrome's trace format.
struct TraceEntry: Encodable, Sendable {
    enum Phase: String, Encodable {
        case begin = "b"
        case end = "e"
        case metadata = "M"
    }

    /// What Perfetto shows beside an event.
    struct Details: Encodable {
        var name: String?
        var row: Int?
        /// Left out unless it is true.
        var ahead: Bool?
        var outcome: String?
        var bytes: Int?
        var waitedMilliseconds: Double?

        private enum CodingKeys: String, CodingKey {
            case name, row, ahead, outcome, bytes
            case waitedMilliseconds = "waited_ms"
        }
    }

    private enum CodingKeys: String, CodingKey {
        case name, id
        case phase = "ph"
        case category = "cat"
        case process = "pid"
        case thread = "tid"
        case microseconds = "ts"
        case details = "args"
    }

    static let processName: TraceEntry = TraceEntry(
        phase: .metadata, name: "process_name", details: Details(name: "inview"))

    let phase: Phase
    let name: String
    let process: Int = 1
    var thread: Int?
    var category: String?
    var id: Int?
    var microseconds: Int?
    var details: Details
}

extension TraceEntry {
    /// The two ends of an operation pair up by their category, name and id.
    init(_ phase: Phase, _ stage: Stage, of attempt: RowAttempt, after elapsed: Seconds) {
        self.init(
            phase: phase, name: stage.rawValue, thread: 1, category: stage.rawValue, id: attempt.number,
            microseconds: Int(elapsed * 1_000_000), details: Details(row: attempt.row + 1))
        if attempt.beganAhead { details.ahead = true }
    }
}
