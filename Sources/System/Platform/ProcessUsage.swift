import Support

/// What a running process holds, as Linux's /proc tells it.
package struct ProcessUsage: Sendable {
    package let memory: Int
    package let peakMemory: Int
    package let threads: Int
    package let descriptors: Int
    /// How often its threads have been put to sleep or aside. It stands still only if nothing runs.
    package let contextSwitches: Int

    package init(of child: Child) throws {
        func number(_ name: String, in folder: String) -> Int {
            let lines = String(utf8: (try? Files.read(folder + "/status")) ?? []).split(separator: "\n")
            return lines.first { $0.hasPrefix(name + ":") }.flatMap { Int($0.filter(\.isNumber)) } ?? 0
        }
        let folder = "/proc/\(child.id)"
        let tasks = try Files.entries(of: folder + "/task").map { "\(folder)/task/\($0.name)" }
        memory = number("VmRSS", in: folder) * 1024
        peakMemory = number("VmHWM", in: folder) * 1024
        threads = tasks.count
        descriptors = try Files.entries(of: folder + "/fd").count
        contextSwitches = tasks.reduce(0) {
            $0 + number("voluntary_ctxt_switches", in: $1) + number("nonvoluntary_ctxt_switches", in: $1)
        }
    }
}
