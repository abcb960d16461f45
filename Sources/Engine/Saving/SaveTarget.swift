import Catalog
import Imaging
import Platform
import Support

/// One row on its way into a folder.
struct SaveTarget: Sendable {
    /// Leaves room for a row number and an ending within the 255 bytes that file systems allow.
    private static let longestStem: Int = 200
    private static let slashes: Set<Unicode.Scalar> = ["/", "\\"]
    private static let badBeginnings: Set<Unicode.Scalar> = slashes.union([" ", ".", "-"])

    let index: RowIndex
    let row: Row
    let identity: RowIdentity
    let stem: String
    /// How many of the names that it could have belong to earlier rows.
    var clashes: Int = 0

    /// The row's name as a file's: never a path, hidden, an option to a command, or too long.
    static func stem(of row: Row) -> String {
        let name = (PictureFormat.stem(ofName: row.name) ?? row.name).harmless
        var stem = ""
        for scalar in name.unicodeScalars.drop(while: badBeginnings.contains) {
            guard stem.utf8.count + scalar.utf8.count <= longestStem else { break }
            stem.unicodeScalars.append(slashes.contains(scalar) ? "_" : scalar)
        }
        return stem.trimmed.isEmpty ? "picture" : stem.trimmed
    }

    func stem(afterClashes clashes: Int) -> String {
        switch clashes {
        case 0: stem
        case 1: "\(stem)-\(index + 1)"
        default: "\(stem)-\(index + 1)-\(clashes)"
        }
    }

    func fileName(afterClashes clashes: Int, as format: PictureFormat) -> String {
        stem(afterClashes: clashes) + "." + format.fileEnding
    }
}

/// Makes the targets of one save. Rows must come in the list's order. That alone decides their ids and names, so these
/// are the same on each run, in whatever order the downloads end.
struct SaveTargets {
    private let conversion: Conversion
    /// Hashes, since there may be millions.
    private var stems: Set<Int> = []
    private var occurrences: [Int: Int] = [:]
    /// Most rows are in the same folder as the one before.
    private var lastFolder: (written: String, resolved: String)?

    init(conversion: Conversion) {
        self.conversion = conversion
    }

    mutating func next(for row: Row, at index: RowIndex, containerVersion: String? = nil) -> SaveTarget {
        let place = place(of: row)
        let key = [row.name, place].hashValue
        let occurrence = occurrences[key, default: 0] + 1
        occurrences[key] = occurrence
        let identity = RowIdentity(
            of: row, at: place, containerVersion: containerVersion, occurrence: occurrence, conversion: conversion)

        var target = SaveTarget(index: index, row: row, identity: identity, stem: SaveTarget.stem(of: row))
        while true {
            let stem = target.stem(afterClashes: target.clashes)
            let isNew = stems.insert(stem.lowercased().hashValue).inserted
            if isNew { return target }
            target.clashes += 1
        }
    }

    /// Where a row's picture is, from whichever folder one looks.
    private mutating func place(of row: Row) -> String {
        guard case .file(let path) = row.picture else { return row.address }
        return Files.join(resolve(Files.folder(of: path) ?? "."), Files.name(of: path))
    }

    private mutating func resolve(_ folder: String) -> String {
        if let lastFolder, lastFolder.written.utf8.elementsEqual(folder.utf8) { return lastFolder.resolved }
        let resolved = Files.absolute(Files.resolved(folder))
        lastFolder = (written: folder, resolved: resolved)
        return resolved
    }
}
