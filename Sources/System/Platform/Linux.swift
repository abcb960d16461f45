import Support

/// All that is read from Linux's /proc and /sys. Its own system calls are in `linux.c`.
enum Linux {
    /// Lines such as "VmRSS: 1024 kB". A thread or a process that has just ended holds nothing, and has none.
    struct Status {
        static var ofThisProcess: Status { Status(in: "/proc/self") }

        private let lines: [Substring]

        fileprivate init(in folder: String) {
            lines = text(at: folder + "/status").split(separator: "\n")
        }

        func bytesUsed(_ measure: MemoryCap.Measure) -> Int {
            switch measure {
            case .addressSpace: bytes("VmSize")
            case .data: bytes("VmData")
            case .resident: bytes("VmRSS")
            }
        }

        fileprivate func number(_ name: String) -> Int {
            guard let line = lines.first(where: { $0.hasPrefix(name + ":") }) else { return 0 }
            return Int(line.filter(\.isNumber)) ?? 0
        }

        fileprivate func bytes(_ name: String) -> Int {
            let kibibytes = number(name)
            return kibibytes * 1024
        }
    }

    static func usage(of child: Child) throws -> ProcessUsage {
        let folder = "/proc/\(child.id)"
        let tasks = try Files.entries(of: folder + "/task")
        var switches = 0
        for task in tasks {
            let taskStatus = Status(in: "\(folder)/task/\(task.name)")
            switches += taskStatus.number("voluntary_ctxt_switches")
            switches += taskStatus.number("nonvoluntary_ctxt_switches")
        }
        let status = Status(in: folder)
        return ProcessUsage(
            memory: status.bytesUsed(.resident), peakMemory: status.bytes("VmHWM"), threads: tasks.count,
            descriptors: try Files.entries(of: folder + "/fd").count, contextSwitches: switches)
    }

    /// The limits of the process's control group and of those above it, in both of Linux's layouts.
    static func controlGroupLimits(membership: String = "/proc/self/cgroup", root: String = "/sys/fs/cgroup") -> [Int] {
        var limits: [Int] = []
        // A line is a number, the controllers and the group's path. The second layout names no controllers.
        for line in text(at: membership).split(separator: "\n") {
            let fields = line.split(separator: ":", maxSplits: 2, omittingEmptySubsequences: false)
            guard fields.count == 3 else { continue }
            if fields[1].isEmpty {
                limits += numbers(inFilesNamed: "memory.max", from: root, downTo: fields[2])
            } else if fields[1].split(separator: ",").contains("memory") {
                limits += numbers(inFilesNamed: "memory.limit_in_bytes", from: root + "/memory", downTo: fields[2])
            }
        }
        return limits
    }

    /// A group without a limit has the word "max" there, or no such file.
    private static func numbers(inFilesNamed name: String, from root: String, downTo group: Substring) -> [Int] {
        let steps = group.split(separator: "/")
        return (0...steps.count).compactMap { depth in
            let folder = Files.join(root, steps.prefix(depth).joined(separator: "/"))
            return Int(text(at: Files.join(folder, name)).trimmed)
        }
    }

    private static func text(at path: String) -> String {
        String(utf8: (try? Files.read(path)) ?? [])
    }
}
