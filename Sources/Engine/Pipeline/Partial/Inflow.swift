import Bytes
import Support

/// How much of a file is here, and how quickly it has come.
struct Inflow: Sendable {
    private struct Beginning {
        let time: Seconds
        let held: Int
    }

    private(set) var held: Int = 0
    private var total: Int?
    /// From the first bytes on, since the wait for an answer says nothing about the line's speed.
    private var beginning: Beginning?

    mutating func record(_ progress: DownloadProgress, at time: Seconds) {
        held = progress.held
        total = progress.total
        if beginning == nil, held > 0 { beginning = Beginning(time: time, held: held) }
    }

    /// Whether the bytes have taken so long, or will at their pace. The pace is trusted after `trial`.
    func takes(longerThan duration: Seconds, judgedAfter trial: Seconds, at time: Seconds) -> Bool {
        guard let beginning else { return false }
        let elapsed = time - beginning.time
        if elapsed >= duration { return true }
        guard elapsed >= trial, let total else { return false }
        let neededByNow = Double(total - beginning.held) * elapsed / duration
        return Double(held - beginning.held) < neededByNow
    }
}
