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
        let folder = "/proc/\(child.id)"
        let tasks = try Files.entries(of: folder + "/task")
        let status = StatusFile(in: folder)
        memory = status.bytes("VmRSS")
        peakMemory = status.bytes("VmHWM")
        threads = tasks.count
        descriptors = try Files.entries(of: folder + "/fd").count

        var switches = 0
        for task in tasks {
            let taskStatus = StatusFile(in: "\(folder)/task/\(task.name)")
            switches += taskStatus.number("voluntary_ctxt_switches")
            switches += taskStatus.number("nonvoluntary_ctxt_switches")
        }
        contextSwitches = switches
    }
}

/// Lines such as "VmRSS: 1024 kB". A thread or a process that has just ended holds nothing, and has none.
struct StatusFile {
    private let lines: [Substring]

    init(in folder: String) {
        let bytes = (try? Files.read(folder + "/status")) ?? []
        lines = String(utf8: bytes).split(separator: "\n")
    }

    func number(_ name: String) -> Int {
        guard let line = lines.first(where: { $0.hasPrefix(name + ":") }) else { return 0 }
        return Int(line.filter(\.isNumber)) ?? 0
    }

    func bytes(_ name: String) -> Int {
        let kibibytes = number(name)
        return kibibytes * 1024
    }
}
