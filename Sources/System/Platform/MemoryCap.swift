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
        for limit in Linux.controlGroupLimits() { caps.append(MemoryCap(.resident, bytes: limit)) }
        return caps
    }()

    /// How much more the process may take, as of now.
    package static var room: Int {
        let status = Linux.Status.ofThisProcess
        return all.map { $0.bytes - status.bytesUsed($0.measure) }.min() ?? .max
    }
}
