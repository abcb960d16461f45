import Support

/// The hosts to which nothing is sent for a while.
struct HeldHosts {
    /// By authority.
    private var releaseTimes: [String: Seconds] = [:]

    /// A hold never shortens an earlier one.
    mutating func hold(_ address: WebAddress, until time: Seconds, now: Seconds) {
        releaseTimes = releaseTimes.filter { $0.value > now }
        releaseTimes[address.authority] = firstChance(for: address, notBefore: time)
    }

    func firstChance(for address: WebAddress, notBefore time: Seconds) -> Seconds {
        guard let release = releaseTimes[address.authority] else { return time }
        return max(time, release)
    }
}
