import Foundation
import Support

extension Failure {
    /// Whether the work may well succeed with more memory, or with nothing running beside it.
    package var isOutOfMemory: Bool { systemCode == ENOMEM }

    /// `task` is a verb and its object, such as "decode this PNG".
    package static func outOfMemory(to task: String) -> Failure {
        Failure("out of memory while trying to \(task)", systemCode: ENOMEM)
    }
}

extension MemoryCap {
    /// Left for the other threads, whose small allocations nobody checks.
    private static let headroom: Int = 32_000_000
    /// Less than this comes out of the headroom, so that small pictures do not pay for a look at /proc.
    private static let smallestChecked: Int = 4_000_000

    private static var spare: Int { max(0, room - headroom) }

    /// Whether so many bytes can be allocated now.
    package static func allows(_ bytes: Int) -> Bool {
        bytes < smallestChecked || bytes <= spare
    }

    package static func require(_ bytes: Int, to task: @autoclosure () -> String) throws {
        guard !allows(bytes) else { return }
        throw Failure.outOfMemory(to: "\(task()), which needs \(Format.bytes(bytes)) with \(Format.bytes(spare)) left")
    }
}

extension [UInt8] {
    /// Makes room to append so many bytes, or throws where growing would end the program.
    package mutating func makeRoom(for extra: Int, to task: @autoclosure () -> String) throws {
        let needed = count + extra
        guard needed > capacity else { return }
        let larger = Swift.max(needed, 2 * capacity)
        try MemoryCap.require(larger, to: task())
        reserveCapacity(larger)
    }
}
