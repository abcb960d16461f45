import Harness
import Support

/// The peer: `curl --parallel`, told just which files are wanted, and with nothing to do but fetch them.
extension DistantSite {
    private struct Errand: Hashable {
        let photos: Photos
        let version: Nginx.HTTPVersion
        let fileNumbers: [Int]
    }

    /// A shorter errand is run twice, since a hiccup of the machine would show in it and flatter inview.
    private static let longErrand: Seconds = 5
    private static let curlTimes: Locked<[Errand: Seconds]> = Locked([:])

    /// curl's best time over these rows. Cases with the same files and protocol share it.
    func curlTime(for rows: some Collection<Int>) throws -> Seconds {
        let errand = Errand(photos: photos, version: version, fileNumbers: rows.map { $0 % photos.count })
        if let known = Self.curlTimes.current[errand] { return known }

        let command = try curlCommand(for: rows)
        var best = try time(command)
        if best < Self.longErrand {
            let second = try time(command)
            best = min(best, second)
        }
        Self.curlTimes.withLock { $0[errand] = best }
        return best
    }

    private func curlCommand(for rows: some Collection<Int>) throws -> [String] {
        var lines: [String] = []
        for row in rows {
            lines.append("url = \"\(url(Self.path(row)))\"")
            lines.append("output = /dev/null")
        }
        let configuration = try workspace.write("curl.txt", lines: lines)
        var command = ["curl", "-sS", "--fail", "--fail-early", "--parallel", "--cacert", nginx.certificate]
        // Otherwise curl would wait to learn whether its first connection can carry them all.
        if version == .http1 { command.append("--parallel-immediate") }
        return command + ["-K", configuration]
    }
}
