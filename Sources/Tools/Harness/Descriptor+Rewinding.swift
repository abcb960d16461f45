import Foundation
import Platform

/// Files in memory stand in for a program's standard streams.
extension Descriptor {
    func rewind() {
        lseek(number, 0, SEEK_SET)
    }

    package func readFromStart() throws -> [UInt8] {
        rewind()
        return try readToEnd()
    }
}
