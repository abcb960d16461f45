import CPlatform
import Foundation
import Support

/// A file that appears whole or not at all, whatever ends the program.
package final class DraftFile {
    /// What the file is called until it is published.
    private enum Disguise {
        /// The system removes it with its last descriptor.
        case unnamed
        /// Only where the file system has no unnamed files.
        case hidden(path: String)
    }

    /// For writing more before it is published.
    package let file: Descriptor
    private let disguise: Disguise
    private let folder: String

    package init(in folder: String, holding parts: [UInt8]..., mode: mode_t = 0o666) throws {
        self.folder = folder
        if let unnamed = try? Descriptor(owning: platform_unnamed_file(folder, mode)) {
            file = unnamed
            disguise = .unnamed
        } else {
            let path = Self.freshHiddenPath(in: folder)
            file = try Descriptor(path: path, flags: O_WRONLY | O_CREAT | O_EXCL, mode: mode)
            disguise = .hidden(path: path)
        }
        for part in parts {
            try file.write(part)
        }
    }

    deinit {
        if case .hidden(let path) = disguise { unlink(path) }
    }

    /// False if something has that name already.
    package func publish(as name: String) throws -> Bool {
        let path = Files.join(folder, name)
        let result =
            switch disguise {
            case .unnamed: platform_name_file(file.number, path)
            case .hidden(let hiddenPath): platform_rename_exclusively(hiddenPath, path)
            }
        if result == 0 { return true }
        guard errno == EEXIST else { throw Failure.system() }
        return false
    }

    /// `durably` waits for the disk, so that a power cut leaves the old file or the new one.
    package func replace(_ name: String, durably: Bool = false) throws {
        if durably {
            guard fsync(file.number) == 0 else { throw Failure.system() }
        }
        let wasFree = try publish(as: name)
        if wasFree { return }

        // Only `rename` replaces a file in one step, and it needs a name to start from.
        let hiddenPath = try ensureHiddenPath()
        defer { unlink(hiddenPath) }
        guard rename(hiddenPath, Files.join(folder, name)) == 0 else { throw Failure.system() }
    }

    private func ensureHiddenPath() throws -> String {
        if case .hidden(let path) = disguise { return path }
        let path = Self.freshHiddenPath(in: folder)
        guard platform_name_file(file.number, path) == 0 else { throw Failure.system() }
        return path
    }

    private static func freshHiddenPath(in folder: String) -> String {
        let letters = String(UInt64.random(in: 0...UInt64.max), radix: 36)
        return Files.join(folder, ".inview-\(letters).part")
    }
}
