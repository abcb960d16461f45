import Foundation
import Platform
import Support

/// Another program, whose lines of output are handed over on a thread of their own.
package final class WatchedChild: Sendable {
    package enum Ending: Equatable, Sendable {
        case exited(status: Int32)
        case printedTooMuch
        case tookTooLong
    }

    /// In bytes. The longest lesson's notes take a tenth of it.
    package static let outputLimit: Int = 20_000_000
    private static let bytesPerRead: Int = 65_536
    /// A program's end wakes nobody if one that it started still holds its output open.
    private static let lookingInterval: Seconds = 0.05

    private let child: Child
    private let input: Descriptor

    package init(
        _ command: [String], timeLimit: Seconds = .infinity, onLine: @escaping @Sendable (String) -> Void,
        onEnd: @escaping @Sendable (Ending) -> Void
    ) throws {
        let input = try Descriptor.pipe()
        let output = try Descriptor.pipe()
        var environment = ProcessInfo.processInfo.environment
        // Swift would spend seconds on a backtrace that nobody is shown.
        environment["SWIFT_BACKTRACE"] = "enable=no"
        let streams = [input.reading, output.writing, output.writing].map(Child.Stream.descriptor)
        child = try Child(command, environment: environment, streams: streams)
        self.input = input.writing
        input.writing.stopBlocking()
        output.reading.stopBlocking()
        Thread.start("child") { [child, reading = output.reading] in
            let ending = Self.follow(child, through: reading, until: Uptime.now + timeLimit, onLine: onLine)
            child.send(SIGKILL)
            child.wait()
            onEnd(ending)
        }
    }

    deinit {
        stop()
    }

    /// As Ctrl-C would, which a build passes on to its compilers.
    package func stop() {
        child.send(SIGINT)
    }

    func pressKey() {
        _ = try? input.writeSome([UInt8(ascii: "\n")])
    }

    private static func follow(
        _ child: Child, through output: Descriptor, until deadline: Seconds, onLine: (String) -> Void
    ) -> Ending {
        var line: [UInt8] = []
        var byteCount = 0
        var isOpen = true
        while Uptime.now < deadline {
            // Asked first, so that the read after it gets all that the program wrote.
            let status = child.exitStatus
            let bytes = try? output.read(upTo: bytesPerRead)
            guard let bytes, !bytes.isEmpty else {
                if let status {
                    if !line.isEmpty { onLine(String(utf8: line)) }
                    return .exited(status: status)
                }
                if bytes != nil { isOpen = false }
                Poll.wait(reading: isOpen ? [output] : [], until: Uptime.now + lookingInterval)
                continue
            }
            byteCount += bytes.count
            if byteCount > outputLimit { return .printedTooMuch }
            for byte in bytes {
                if byte == UInt8(ascii: "\n") {
                    onLine(String(utf8: line))
                    line = []
                } else {
                    line.append(byte)
                }
            }
        }
        return .tookTooLong
    }
}
