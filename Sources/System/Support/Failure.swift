import Foundation

/// Something went wrong, in words meant for the user.
package struct Failure: Error, Equatable, Sendable, CustomStringConvertible {
    package let description: String
    /// The `errno` value behind it, for code that has to tell one cause from another.
    package private(set) var systemCode: Int32?
    /// Likewise, the status of a server's refusal.
    package private(set) var status: Int?

    package init(_ description: String) {
        self.description = description
    }

    package init(_ description: String, systemCode: Int32) {
        self.description = description
        self.systemCode = systemCode
    }

    package init(_ description: String, status: Int) {
        self.description = description
        self.status = status
    }

    package init(_ error: any Error) {
        if let failure = error as? Failure {
            self = failure
        } else {
            self = Failure("\(error)")
        }
    }

    /// The system's words for an `errno` value.
    package static func system(_ code: Int32 = errno) -> Failure {
        let words = String(cString: strerror(code))
        return Failure(words.prefix(1).lowercased() + words.dropFirst(), systemCode: code)
    }

    /// Two are the same if they tell the user the same.
    package static func == (left: Failure, right: Failure) -> Bool {
        left.description == right.description
    }

    /// The same failure, naming the thing it happened to.
    package func about(_ subject: String) -> Failure {
        Failure("\(subject): \(description)")
    }
}

/// Long work calls this often. It throws `CancellationError` once the work is no longer wanted.
package typealias Checkpoint = @Sendable () throws -> Void

/// Lends a checkpoint to something that may keep it for longer than the call lasts. After that it does nothing.
package func lending<Result>(_ checkpoint: Checkpoint, to body: (@escaping Checkpoint) throws -> Result) rethrows
    -> Result
{
    try withoutActuallyEscaping(checkpoint) { checkpoint in
        let lent = Locked<Checkpoint>(checkpoint)
        defer { lent.withLock { $0 = {} } }
        return try body { try lent.withLock { try $0() } }
    }
}
