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
    let clashes: Int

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

    static func stem(_ stem: String, of index: RowIndex, afterClashes clashes: Int) -> String {
        switch clashes {
        case 0: stem
        case 1: "\(stem)-\(index + 1)"
        default: "\(stem)-\(index + 1)-\(clashes)"
        }
    }

    func fileName(afterClashes clashes: Int, as format: PictureFormat) -> String {
        Self.stem(stem, of: index, afterClashes: clashes) + "." + format.fileEnding
    }
}

/// Makes the targets of one save. The order that rows come in alone decides their ids and names, so these
/// are the same on each run, in whatever order the downloads end.
struct SaveTargets {
    private let conversion: Conversion
    private let stems: Occurrences = Occurrences()
    /// Of rows with one name and one place.
    private let twins: Occurrences = Occurrences()
    /// Most rows are in the same folder as the one before.
    private var lastFolder: (written: String, resolved: String)?

    init(conversion: Conversion) {
        self.conversion = conversion
    }

    mutating func next(for row: Row, at index: RowIndex, containerVersion: String?) throws -> SaveTarget {
        let place = place(of: row)
        let occurrence = try twins.count(row.name, place)
        let identity = RowIdentity(
            of: row, at: place, containerVersion: containerVersion, occurrence: occurrence, conversion: conversion)
        let stem = SaveTarget.stem(of: row)
        let clashes = try claim(stem, for: index)
        return SaveTarget(index: index, row: row, identity: identity, stem: stem, clashes: clashes)
    }

    mutating func passOver(_ row: Row, at index: RowIndex) throws {
        _ = try twins.count(row.name, place(of: row))
        _ = try claim(SaveTarget.stem(of: row), for: index)
    }

    /// Returns how many of the row's names were taken.
    private func claim(_ stem: String, for index: RowIndex) throws -> Int {
        var clashes = 0
        while try stems.count(SaveTarget.stem(stem, of: index, afterClashes: clashes).lowercased()) > 1 {
            clashes += 1
        }
        return clashes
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
