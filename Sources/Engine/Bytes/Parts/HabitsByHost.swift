import Imaging
import Networking
import Support

/// The habits of the hosts that have replied lately.
struct HabitsByHost {
    /// Far more than are on a screen.
    private static let hostLimit: Int = 256
    /// A list with more is gathered from all over the web. Every row would pay for a guess, and no later one gain by it.
    private static let fewHosts: Int = 4

    /// By authority. Each costs 1.
    private var habits: RecentlyUsed<String, HostHabits> = RecentlyUsed(budget: Self.hostLimit)

    subscript(address: WebAddress) -> HostHabits {
        get { habits[address.authority] ?? HostHabits() }
        set { habits.insert(newValue, for: address.authority, cost: 1) }
    }

    /// As `HostHabits.limit`.
    func limit(for address: WebAddress, toFit box: PixelSize, having payload: Payload) -> Int? {
        let isNew = habits[address.authority] == nil
        if isNew, habits.cost >= Self.fewHosts { return nil }
        return self[address].limit(for: address, toFit: box, having: payload)
    }
}
