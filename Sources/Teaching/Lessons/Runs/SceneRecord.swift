import Checking
import SlowServer
import Support

/// One scene of a run: its lanes, its log, and what its server saw.
package struct SceneRecord: Sendable {
    struct Lane: Sendable {
        let name: String
        var changes: [(time: Seconds, doing: Doing)] = []
        var cancels: [Seconds] = []
    }

    package struct LogLine: Sendable {
        let time: Seconds
        let text: String
        /// By the code or by Foundation, and not by the check.
        let wasPrinted: Bool
    }

    struct Request: Sendable {
        let visit: Visit
        let began: Seconds
        let lastHeard: Seconds
    }

    /// Only a loop that has run away makes more lanes, changes in a lane, or lines.
    private static let mostKept: Int = 500
    private static let longestLine: Int = 300

    package let title: String
    package private(set) var log: [LogLine] = []
    private(set) var lanes: [Lane] = []
    /// Those that concern every lane.
    private(set) var cancels: [Seconds] = []
    /// By the number of their visit.
    private(set) var requests: [Int: Request] = [:]
    /// When its main thread was last free.
    private(set) var lastFrame: Seconds = 0
    private(set) var lastEvent: Seconds = 0

    init(title: String) {
        self.title = title
    }

    var now: Seconds { max(lastEvent, lastFrame) }

    mutating func take(_ note: Note) {
        switch note.kind {
        case .frame:
            lastFrame = note.time
            return
        case .visit(let visit): take(visit, at: note.time)
        case .lane(let name, let doing): change(name) { $0.changes.append((note.time, doing)) }
        case .cancel(let name?): change(name) { $0.cancels.append(note.time) }
        case .cancel(nil): cancels.append(note.time)
        case .log(let text): addToLog(text, at: note.time, wasPrinted: false)
        case .began, .prompt, .result, .verdict: break
        }
        lastEvent = note.time
    }

    mutating func take(printed text: String) {
        addToLog(text, at: now, wasPrinted: true)
    }

    private mutating func addToLog(_ text: String, at time: Seconds, wasPrinted: Bool) {
        guard log.count < Self.mostKept else { return }
        let line = String(text.unicodeScalars.prefix(Self.longestLine))
        log.append(LogLine(time: time, text: line, wasPrinted: wasPrinted))
    }

    private mutating func take(_ visit: Visit, at time: Seconds) {
        let isNew = requests[visit.number] == nil
        if visit.hasConnected {
            let began = requests[visit.number]?.began ?? time
            requests[visit.number] = Request(visit: visit, began: began, lastHeard: time)
        }
        change(visit.lane) { lane in
            switch visit.state {
            case .sending where isNew: lane.changes.append((time, .downloading))
            case .sent: lane.changes.append((time, .done))
            case .hungUp: lane.changes.append((time, .hungUp))
            case .notFound: lane.changes.append((time, .wentWrong))
            case .calledOff where lane.changes.last?.doing == .waiting: lane.changes.append((time, .nothing))
            default: break
            }
        }
    }

    private mutating func change(_ name: String, by edit: (inout Lane) -> Void) {
        if lanes.count < Self.mostKept, !lanes.contains(where: { $0.name == name }) { lanes.append(Lane(name: name)) }
        guard let index = lanes.firstIndex(where: { $0.name == name }) else { return }
        if lanes[index].changes.count < Self.mostKept { edit(&lanes[index]) }
    }
}
