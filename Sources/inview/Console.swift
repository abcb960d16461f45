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

    /// For what comes from a list. A pipe gets the bytes as they are, and a terminal gets nothing that it would obey.
    static func print(data: [UInt8]) throws {
        guard Descriptor.standardOutput.isTerminal else { return try print(data) }
        let separators = "\t\n\r\0".unicodeScalars
        // After a carriage return on its own, the next line would be written over the last.
        let lines = String(utf8: data).map { $0 == "\r" ? "\n" : $0 }
        var text = ""
        for scalar in String(lines).unicodeScalars {
            let shown = separators.contains(scalar) ? scalar : scalar.harmlessStandIn ?? scalar
            text.unicodeScalars.append(shown)
        }
        try print(Array(text.utf8))
    }

    static func print(_ line: String) throws {
        try print(Array((line + "\n").utf8))
    }

    static func tell(_ message: String) {
        try? Descriptor.standardError.write("inview: \(message.harmless)\n")
    }
}
