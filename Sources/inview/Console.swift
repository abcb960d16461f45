import Foundation
import Platform
import Support

/// Data goes to standard output, messages to standard error.
enum Console {
    /// Something failed, and the user has been told what.
    struct AlreadyTold: Error {}
    /// The other end of the pipe has all it wants, as `head` does.
    struct ReaderLeft: Error {}

    static func print(_ bytes: [UInt8]) throws {
        do {
            try Descriptor.standardOutput.write(bytes)
        } catch {
            let failure = Failure(error)
            if failure.systemCode == EPIPE { throw ReaderLeft() }
            throw failure.about("standard output")
        }
    }

    static func print(_ line: String) throws {
        try print(Array((line + "\n").utf8))
    }

    static func tell(_ message: String) {
        try? Descriptor.standardError.write("inview: \(message.harmless)\n")
    }
}
