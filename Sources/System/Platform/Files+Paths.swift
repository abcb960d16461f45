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
        let needsTidying = whole.withRawBytes { bytes in
            bytes.last == slash || bytes.find(text: "//") != nil || bytes.find(text: "/.") != nil
        }
        guard needsTidying else { return whole }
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
        path.withRawBytes { bytes in
            guard let last = bytes.lastIndex(where: { $0 != slash }) else { return path }
            let trimmed = bytes.head(last + 1)
            guard let slashBefore = trimmed.lastIndex(of: slash) else { return String(utf8: trimmed) }
            return String(utf8: trimmed.rest(from: slashBefore + 1))
        }
    }
}
