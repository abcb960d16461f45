import Pipeline

/// A line of work for each host. Of the hosts that may start a download, the one with the fewest goes next.
/// A plain value: it is told what is running.
struct HostTurns<Work> {
    private let width: Int
    private var lines: [PictureHost: ArraySlice<Work>] = [:]
    /// The hosts that have a line. The first has waited longest.
    private var hosts: ArraySlice<PictureHost> = []

    init(width: Int) {
        self.width = width
    }

    var isEmpty: Bool { hosts.isEmpty }

    mutating func add(_ work: Work, for host: PictureHost) {
        if lines[host] == nil { hosts.append(host) }
        lines[host, default: []].append(work)
    }

    mutating func removeAll() {
        lines = [:]
        hosts = []
    }

    /// Nil if nothing may start now.
    mutating func takeNext(beside running: [Traffic.Download]) -> Work? {
        // Among so many there is one with nothing running, and none behind it could come before it.
        let front = hosts.prefix(running.count + 1)
        let traffic = Traffic(of: running, waiting: front, width: width)
        let allowed = front.filter(traffic.hasPlace)
        guard let host = allowed.min(by: { traffic.count(from: $0) < traffic.count(from: $1) }) else { return nil }
        return takeFirst(of: host)
    }

    /// The host goes to the back.
    private mutating func takeFirst(of host: PictureHost) -> Work? {
        let work = lines[host]?.popFirst()
        if let position = hosts.firstIndex(of: host) { hosts.remove(at: position) }
        if lines[host]?.isEmpty == true {
            lines[host] = nil
        } else {
            hosts.append(host)
        }
        return work
    }
}
