import CPlatform
import Foundation
import Support

/// Tells without reading a file whether it may have changed. It includes the time of the last change of any kind,
/// which no program can set, so new bytes of the same size under the old date still give a new stamp.
package struct FileStamp: Sendable {
    /// The system's clock for files moves in steps of at most a hundredth of a second.
    private static let fineTick: Seconds = 0.02
    /// That of FAT, the coarsest of the file systems that keep whole seconds.
    private static let coarseTick: Seconds = 2

    package let text: String
    /// False just after a change, when another within the same tick of the clock would leave the same stamp.
    package let isSettled: Bool

    package init(path: String) throws {
        var status = stat()
        guard stat(path, &status) == 0 else { throw Failure.system() }
        let modified = platform_time_modified(&status)
        let changed = platform_time_changed(&status)
        let times = "\(modified.tv_sec).\(modified.tv_nsec) \(changed.tv_sec).\(changed.tv_nsec)"
        text = "\(status.st_ino) \(status.st_size) \(times)"
        let tick = changed.tv_nsec == 0 ? Self.coarseTick : Self.fineTick
        isSettled = abs(Date().timeIntervalSince1970 - Seconds(changed)) > tick
    }
}
