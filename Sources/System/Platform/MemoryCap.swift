import CPlatform
import Foundation
import Support

/// A bound on this process's memory. Past one, Swift ends the program or the system kills it, and neither can be
/// caught. So whoever needs much has to ask first.
package struct MemoryCap: Equatable, Sendable {
    /// What counts against a cap.
    package enum Measure: Sendable {
        /// All that is mapped, used or not: `ulimit -v`.
        case addressSpace
        /// All that is mapped for writing: `ulimit -d`.
        case data
        /// All that has been touched: a container's limit, or the machine's memory.
        case resident
    }

    package let measure: Measure
    package let bytes: Int

    package init(_ measure: Measure, bytes: Int) {
        self.measure = measure
        self.bytes = bytes
    }

    /// Those that the process was started under. The machine's own is always among them.
    package static let all: [MemoryCap] = {
        var caps = [
            MemoryCap(.addressSpace, bytes: Int(clamping: platform_address_space_limit())),
            MemoryCap(.data, bytes: Int(clamping: platform_data_limit())),
            MemoryCap(.resident, bytes: Int(clamping: platform_machine_memory())),
        ]
        for limit in controlGroupLimits() { caps.append(MemoryCap(.resident, bytes: limit)) }
        return caps
    }()

    /// How much more the process may take, as of now.
    package static var room: Int {
        let status = StatusFile(in: "/proc/self")
        return all.map { $0.bytes - status.bytes($0.measure.statusName) }.min() ?? .max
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

extension MemoryCap.Measure {
    fileprivate var statusName: String {
        switch self {
        case .addressSpace: "VmSize"
        case .data: "VmData"
        case .resident: "VmRSS"
        }
    }
}
