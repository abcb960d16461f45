import Foundation
import Support

/// A clock that never jumps, whatever happens to the date.
package enum Uptime {
    package static var now: Seconds {
        var time = timespec()
        clock_gettime(CLOCK_MONOTONIC, &time)
        return Seconds(time)
    }

    /// A time-out for `poll`, rounded up so that the sleeper never wakes early and spins.
    package static func milliseconds(until deadline: Seconds) -> Int32 {
        let milliseconds = ((deadline - now) * 1000).rounded(.up)
        return Int32(milliseconds.clamped(to: 0...Double(Int32.max)))
    }
}

extension Seconds {
    init(_ time: timespec) {
        self = Seconds(time.tv_sec) + Seconds(time.tv_nsec) / 1e9
    }
}
