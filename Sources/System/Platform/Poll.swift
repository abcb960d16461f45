import Foundation
import Support

package enum Poll {
    private static let noTimeout: Int32 = -1

    /// Sleeps until a descriptor is ready, a signal arrives or the deadline passes.
    /// Returns the numbers of those that can be read or have hung up.
    @discardableResult
    package static func wait(reading: [Descriptor] = [], writing: [Descriptor] = [], until deadline: Seconds?)
        -> Set<Int32>
    {
        var entries = reading.map { pollfd(fd: $0.number, events: Int16(POLLIN), revents: 0) }
        entries += writing.map { pollfd(fd: $0.number, events: Int16(POLLOUT), revents: 0) }
        let timeout = deadline.map(Uptime.milliseconds) ?? noTimeout
        poll(&entries, nfds_t(entries.count), timeout)
        let readable = entries.prefix(reading.count).filter { $0.revents != 0 }
        return Set(readable.map(\.fd))
    }

    /// Whether a short write would return at once, be it with an error.
    package static func canWrite(to descriptor: Descriptor) -> Bool {
        var entry = pollfd(fd: descriptor.number, events: Int16(POLLOUT), revents: 0)
        return poll(&entry, 1, 0) > 0
    }
}
