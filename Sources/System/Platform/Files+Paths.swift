import Foundation
import Support

// Paths are taken apart by bytes: as a Character, a slash would merge with a combining mark after it.
extension Files {
    private static let slash: UInt8 = UInt8(ascii: "/")
    private static let workingFolder: String = resolved(".")

    /// Without looking at the disk.
    package static func absolute(_ path: String) -> String {
        let isAbsolute = path.utf8.first == slash
        let whole = isAbsolute ? path : join(workingFolder, path)
        var tidied = ""
        for part in whole.utf8.split(separator: slash) {
            let name = String(utf8: part)
            if name != "." { tidied += "/" + name }
        }
        return tidied
    }

    /// With links followed, if the file exists.
    package static func resolved(_ path: String) -> String {
        guard let real = realpath(path, nil) else { return path }
        defer { free(real) }
        return String(cString: real)
    }

    package static func join(_ folder: String, _ name: String) -> String {
        let needsSlash = !folder.isEmpty && folder.utf8.last != slash
        return needsSlash ? folder + "/" + name : folder + name
    }

    /// Nil for a bare name.
    package static func folder(of path: String) -> String? {
        // A slash at the very end belongs to the name.
        guard let lastSlash = path.utf8.dropLast().lastIndex(of: slash) else { return nil }
        if lastSlash == path.startIndex { return "/" }
        return String(utf8: path.utf8[..<lastSlash])
    }

    package static func name(of path: String) -> String {
        guard let lastPart = path.utf8.split(separator: slash).last else { return path }
        return String(utf8: lastPart)
    }
}
