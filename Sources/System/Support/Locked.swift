import Foundation

/// A value that can only be reached with its lock held.
///
/// Guarded by `lock`: an `NSLock`, because ThreadSanitizer reports false races on `Mutex`.
package final class Locked<Value>: @unchecked Sendable {
    private let lock: NSLock = NSLock()
    private var value: Value

    package init(_ value: Value) {
        self.value = value
    }

    package var current: Value { withLock { $0 } }

    @discardableResult
    package func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
        lock.lock()
        defer { lock.unlock() }
        return try body(&value)
    }
}
