import Foundation
import Support

/// A clock that never jumps, whatever happens to the date.
package enum Uptime {
    package static var now: Seconds {
        var time = timespec()
        clock_gettime(CLOCK_MONOTONIC, &time)
        return Seconds(time.tv_sec) + Seconds(time.tv_nsec) / 1e9
    }

    /// A time-out for `poll`, rounded up so that the sleeper never wakes early and spins.
    package static func milliseconds(until deadline: Seconds) -> Int32 {
        Int32(((deadline - now) * 1000).rounded(.up).clamped(to: 0...Double(Int32.max)))
    }
}

package enum Poll {
    /// Sleeps until a descriptor is ready, a signal arrives or the deadline passes.
    /// Returns the numbers of those that can be read or have hung up.
    @discardableResult
    package static func wait(reading: [Descriptor] = [], writing: [Descriptor] = [], until deadline: Seconds?)
        -> Set<Int32>
    {
        var entries = reading.map { pollfd(fd: $0.number, events: Int16(POLLIN), revents: 0) }
        entries += writing.map { pollfd(fd: $0.number, events: Int16(POLLOUT), revents: 0) }
        poll(&entries, nfds_t(entries.count), deadline.map(Uptime.milliseconds) ?? -1)
        return Set(entries.prefix(reading.count).filter { $0.revents != 0 }.map(\.fd))
    }
}
