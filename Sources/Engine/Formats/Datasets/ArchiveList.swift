import Bytes
import Catalog
import Containers
import Platform
import Support

/// The pictures in a zip or a tar.
final class ArchiveList {
    /// Rows are passed on at this count and at each double of it, so the first screen waits for no long directory.
    private static let firstRows: Int = 16

    private let archive: Archive
    private let location: String
    private let sink: RowSink
    private let reading: Reading
    private var sample: Sample = Sample()
    private var namer: CompanionNamer
    private var rowCount: Int = 0
    private var encryptedCount: Int = 0
    private var otherCount: Int = 0
    private var firstOther: Member?

    init(_ archive: Archive, at location: String, sink: RowSink, reading: Reading) {
        self.archive = archive
        self.location = location
        self.sink = sink
        self.reading = reading
        namer = CompanionNamer(wanted: sink.options.nameField)
    }

    /// Returns the archive's only file, if that is no picture.
    func readAll() throws -> Member? {
        try sink.begin(archive.kind == .tar ? .companions : .noRecords)
        do {
            try readMembers()
        } catch let failure as Failure {
            try endSample()
            throw failure
        }
        if rowCount == 0, otherCount == 1, sink.options.urlField == nil || archive.kind == .zip { return firstOther }
        try report()
        return nil
    }

    private func readMembers() throws {
        let comicPages = try comicPages()
        var number = 0
        while let member = try comicPages?.dropFirst(number).first ?? archive.member(number: number, for: reading) {
            number += 1
            if Self.isHidden(member) { continue }
            if archive.kind == .zip || !sample.goesOn(with: member) {
                try endSample()
                if sink.options.purpose == .listing { archive.discardBytes(before: member) }
            }
            sample.add(member)
        }
        try endSample()
    }

    /// A comic is read in the order of its pages' names, whatever order they were packed in. Nil for any other file.
    private func comicPages() throws -> [Member]? {
        guard location.withoutQuery.lowercased().hasSuffix(".cbz") else { return nil }
        var pages: [Member] = []
        // A fault is met again after the pages before it.
        while let page = try? archive.member(number: pages.count, for: reading) { pages.append(page) }
        return pages.sorted { String.naturallyPrecedes($0.name, $1.name) }
    }

    private func endSample() throws {
        let sorted = try exchange(&sample, with: Sample()).sort(
            isPicture: isWantedPicture, address: address, read: content)
        otherCount += sorted.others.count
        if firstOther == nil { firstOther = sorted.others.first }
        for picture in sorted.pictures {
            let name = namer.name(among: picture.companions.fields) ?? picture.caption ?? picture.member.name
            try sink.add(name: name, address: address(of: picture.member), record: picture.companions.record)
            if picture.member.isEncrypted { encryptedCount += 1 }
            rowCount += 1
            if rowCount >= Self.firstRows, rowCount.nonzeroBitCount == 1 { try sink.flush() }
        }
        // A save that unpacked all its shards ahead of their turn would fill the disk.
        let mustWaitForSave = sink.options.purpose == .saving && archive.scratchSize > 0
        if archive.isDearToScan || mustWaitForSave { try sink.offerPause() }
    }

    private func address(of member: Member) -> String {
        InnerAddress(container: location, part: member.part).text
    }

    /// Nil if it is too large to describe a picture, or cannot be read.
    private func content(of member: Member) throws -> [UInt8]? {
        guard member.size <= Companions.largestFile else { return nil }
        do {
            let flow = try archive.open(member, for: reading).flow
            return try flow.readToEnd(limit: Companions.largestFile, refusal: Limits.recordTooLarge, for: reading)
        } catch is Failure {
            return nil
        }
    }

    /// In a tar, `--url-field` names the ending that is wanted, such as `seg.png`.
    private func isWantedPicture(_ member: Member) -> Bool {
        guard archive.kind == .tar, let ending = sink.options.urlField else { return member.name.isNamedLikePicture }
        return member.ending == ending.lowercased()
    }

    private func report() throws {
        guard rowCount > 0 else {
            let wanted = sink.options.urlField.map { "files ending in .\($0)" } ?? "pictures"
            let example = firstOther.map { "; it has \(Format.count(otherCount, "other file")), such as \($0.name)" }
            throw Failure("no \(wanted) in this \(archive.kind.rawValue)\(example ?? "")")
        }
        try sink.flush()
        if otherCount > 0 { try sink.notice("\(Format.count(otherCount, "other file")) passed over") }
        if let remark = namer.remark { try sink.notice(remark) }
        if encryptedCount == rowCount { throw Failure("the zip is encrypted; unpack it with its password") }
        if encryptedCount > 0 {
            try sink.notice("\(Format.count(encryptedCount, "picture")) encrypted, and unreadable")
        }
    }

    /// Such as the `._1.jpg` that macOS packs beside `1.jpg`.
    private static func isHidden(_ member: Member) -> Bool {
        Files.name(of: member.name).utf8.first == UInt8(ascii: ".")
    }
}
