import Foundation
import Platform
import Support

/// The hidden record, in a folder of saved pictures, of what was saved and what failed.
///
/// After the version line, each line is `saved` or `failed`, a row's id, its address, and the file's name or the
/// reason, with tabs between. Lines are only ever appended, and the last one about a row counts.
///
/// Just before a `saved` line, a `check` line has the id, the file's MD5, a digest of its stamp, and for a local row
/// its id when gone and its stem. The first release wrote none, and passes over lines that have not four fields.
///
/// Each part of a sharded save writes a file of its own, since appending from several machines is not safe on NFS.
/// Every save reads them all.
final class Manifest: Sendable {
    private static let fileName: String = ".inview-manifest"
    private static let versionLine: String = "inview-manifest 1"
    /// The address is there for people to read, and a `data:` URL can be megabytes long.
    private static let longestAddress: Int = 2000
    /// The file is read in pieces, since it can be far larger than what its lines add up to.
    private static let bytesPerRead: Int = 262_144

    /// As the folder was found.
    let contents: ManifestContents
    private let file: Locked<Descriptor>

    init(in folder: String, part: String?) throws {
        let name = part.map { "\(Self.fileName)-\($0)" } ?? Self.fileName
        let own = try Descriptor(
            path: Files.join(folder, name), flags: O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK)
        guard own.lock() else { throw Failure("another inview is saving into this folder") }

        var reading = ManifestContents.Reading()
        for found in try Self.namesByAge(in: folder) {
            let file = found == name ? own : try Files.openRegular(Files.join(folder, found)).file
            let missing = try Self.readVersion(of: file, named: found)
            reading.beginManifest()
            let unfinishedCount = try Self.readLines(of: file, into: &reading)
            guard found == name else { continue }
            // What follows the last line break was cut off by a kill or a full disk.
            if unfinishedCount > 0 { _ = ftruncate(own.number, try FileStatus(of: own).size - unfinishedCount) }
            try own.write(missing)
        }
        contents = reading.contents
        file = Locked(own)
    }

    func record(_ target: SaveTarget, savedAs name: String, check: FileCheck) throws {
        let source = [target.identity.idWhenGone?.digits ?? "", target.identity.mayChange ? target.stem : ""]
        let checkLine = ["check", target.identity.id.digits, check.content.digits, check.stamp.digits] + source
        try append([checkLine, Self.line("saved", about: target, detail: name)])
    }

    func record(_ target: SaveTarget, failedBecause reason: String) throws {
        try append([Self.line("failed", about: target, detail: reason)])
    }

    private static func line(_ kind: String, about target: SaveTarget, detail: String) -> [String] {
        [kind, target.identity.id.digits, String(target.row.address.prefix(longestAddress)), detail]
    }

    private func append(_ lines: [[String]]) throws {
        let text = lines.map { $0.map(\.harmless).joined(separator: "\t") + "\n" }.joined()
        try file.withLock { try $0.write(text) }
    }

    /// The one that was written to last comes last, and so has the last word.
    private static func namesByAge(in folder: String) throws -> [String] {
        let names = try Files.entries(of: folder).map(\.name).filter { name in
            name == fileName || (name.hasPrefix(fileName) && name.contains("-of-") && name.utf8.last?.isDigit == true)
        }
        let dated = try names.map { (name: $0, time: try FileStatus(path: Files.join(folder, $0)).modified) }
        return dated.sorted { $0.time < $1.time }.map(\.name)
    }

    /// Returns what the version line lacks, if it is missing or was cut off.
    private static func readVersion(of file: Descriptor, named name: String) throws -> [UInt8] {
        let expected = Array((versionLine + "\n").utf8)
        let found = try file.read(upTo: expected.count) ?? []
        guard expected.starts(with: found) else {
            throw Failure("\(name) is from a newer inview, or is something else; use another folder")
        }
        return Array(expected.dropFirst(found.count))
    }

    /// Returns how many bytes follow the last line break.
    private static func readLines(of file: Descriptor, into reading: inout ManifestContents.Reading) throws -> Int {
        let lineBreak = UInt8(ascii: "\n")
        var unfinished: [UInt8] = []
        while let more = try file.read(upTo: bytesPerRead), !more.isEmpty {
            guard let lastBreak = more.lastIndex(of: lineBreak) else {
                unfinished += more
                continue
            }
            let lines = unfinished + more[..<lastBreak]
            for line in lines.split(separator: lineBreak) { reading.add(line.tabSeparatedFields) }
            unfinished = Array(more[lastBreak...].dropFirst())
        }
        return unfinished.count
    }
}
