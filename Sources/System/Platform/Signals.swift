import CPlatform
import Foundation
import Support

/// Signals as bytes on a pipe, so that the main loop handles them between frames like any other event.
package final class Signals: Sendable {
    package static let ending: [Int32] = [SIGINT, SIGTERM, SIGHUP]
    /// Any more stay in the pipe, and wake the loop again.
    private static let mostAtOnce: Int = 64

    package let descriptor: Descriptor
    private let writing: Descriptor
    private let numbers: [Int32]

    package init(_ numbers: [Int32]) throws {
        let pipe = try Descriptor.pipe()
        descriptor = pipe.reading
        writing = pipe.writing
        self.numbers = numbers
        descriptor.stopBlocking()
        writing.stopBlocking()
        for number in numbers { platform_forward_signal(number, writing.number) }
    }

    deinit {
        for number in numbers { signal(number, SIG_DFL) }
    }

    package func takeAll() -> [Int32] {
        guard let bytes = try? descriptor.read(upTo: Self.mostAtOnce) else { return [] }
        return bytes.map(Int32.init)
    }

    /// Stops the process as Ctrl-Z would have, and returns when it is continued.
    package func stopProcess() {
        signal(SIGTSTP, SIG_DFL)
        raise(SIGTSTP)
        platform_forward_signal(SIGTSTP, writing.number)
    }
}

/// A signal asked the program to end.
package struct Interruption: Error {
    package let exitStatus: Int32

    package init(signal: Int32) {
        exitStatus = platform_exit_status_of_signal(signal)
    }
}
