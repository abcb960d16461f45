/// What a running process holds.
package struct ProcessUsage: Sendable {
    package let memory: Int
    package let peakMemory: Int
    package let threads: Int
    package let descriptors: Int
    /// How often its threads have been put to sleep or aside. It stands still only if nothing runs.
    package let contextSwitches: Int
}

extension ProcessUsage {
    package init(of child: Child) throws {
        self = try Linux.usage(of: child)
    }
}
