import Bytes
import Catalog
import Platform
import Support

/// A zip or a tar. It is scanned as far as anyone has asked, and remembers where each member lies.
package final class Archive: Sendable {
    private struct Index {
        var members: [Member] = []
        var numbersByName: [String: Int] = [:]
        /// Of those whose name an earlier member has.
        var laterNumbersByName: [String: [Int]] = [:]
        var memoryCost: Int = 0
        /// Up to this cost there is known to be room.
        var allowedCost: Int = bytesBetweenChecks
        var hasEnded: Bool = false

        func member(named name: String, occurrence: Int = 1) -> Member? {
            let number =
                occurrence > 1 ? laterNumbersByName[name]?.dropFirst(occurrence - 2).first : numbersByName[name]
            return number.map { members[$0] }
        }

        func latestMember(named name: String) -> Member? {
            member(named: name, occurrence: 1 + (laterNumbersByName[name]?.count ?? 0))
        }
    }

    /// Besides its name.
    private static let bytesPerMember: Int = 200
    /// Asking how much memory is left takes a while.
    private static let bytesBetweenChecks: Int = 16_000_000

    package let kind: Container.Kind
    private let file: any SeekableFile
    private let scanner: SharedWork<any MemberScanner>
    private let index: Locked<Index> = Locked(Index())

    init(_ kind: Container.Kind, in file: any SeekableFile, scanner: any MemberScanner) {
        self.kind = kind
        self.file = file
        self.scanner = SharedWork(scanner)
    }

    /// Whether finding more members means reading through their bytes, at a cost.
    package var isDearToScan: Bool { kind == .tar && file.isDear }

    package var scratchSize: Int { file.scratchSize }
    var memoryCost: Int { index.withLock(\.memoryCost) }

    /// Nil past the last.
    package func member(number: Int, for reading: Reading) throws -> Member? {
        try scan(for: reading) { $0.members.dropFirst(number).first }
    }

    /// Scans no further than it has to.
    package func member(named name: String, for reading: Reading) throws -> Member? {
        try scan(for: reading) { $0.member(named: name) }
    }

    func member(at address: InnerAddress, for reading: Reading) throws -> Member {
        let pieces = address.part.split(separator: "?")
        let occurrence = pieces.count == 2 ? Int(pieces[1]) : nil
        let escaped = occurrence == nil ? address.part : String(pieces[0])
        let name = Member.withoutCurrentFolder(InnerAddress.unescape(escaped))
        if let member = try scan(for: reading, { $0.member(named: name, occurrence: occurrence ?? 1) }) {
            return member
        }
        // Someone may have typed it without its escapes.
        if let member = try member(named: address.part, for: reading) { return member }
        throw Failure("the \(kind.rawValue) has no member called \(InnerAddress.unescape(address.part))")
    }

    package func open(_ member: Member, for reading: Reading) throws -> Content {
        switch member.storage {
        case .plain(let offset):
            let bytes = FileCursor(file, range: offset..<offset + member.size)
            return Content(size: member.size, flow: CheckedFlow(bytes, size: member.size, ifShort: TarScanner.cutOff))
        case .zipped(let entry):
            let next = index.withLock { $0.members.dropFirst(member.number + 1).first }
            return Content(size: member.size, flow: try entry.open(member, before: next, in: file, for: reading))
        case .sameAs(let name): throw Failure("a link to \(name), which is not in the tar")
        case .unreadable(let reason): throw reason
        }
    }

    /// For a reader that is the only one, and will open nothing before this member.
    package func discardBytes(before member: Member) {
        if case .plain(let offset) = member.storage { (file as? SpooledFile)?.discard(before: offset) }
    }

    private func scan(for reading: Reading, _ find: (Index) -> Member?) throws -> Member? {
        func isFarEnough() -> Bool {
            let (isThere, last) = index.withLock { ($0.hasEnded || find($0) != nil, $0.members.last?.storage) }
            if !isThere, case .plain(let offset) = last { reading.noteProgress(offset, nil) }
            return isThere
        }
        try scanner.advance(until: isFarEnough, checkpoint: reading.checkpoint) { scanner in
            try index.withLock { index in
                guard index.memoryCost > index.allowedCost else { return }
                try MemoryCap.require(index.memoryCost, to: "index this archive")
                index.allowedCost = index.memoryCost + Self.bytesBetweenChecks
            }
            let next = try scanner.next(for: reading)
            index.withLock { index in
                if let next {
                    Self.add(next, to: &index)
                } else {
                    index.hasEnded = true
                }
            }
        }
        return index.withLock { find($0) }
    }

    private static func add(_ found: Member, to index: inout Index) {
        var member = found
        member.number = index.members.count
        if case .sameAs(let name) = member.storage, let original = index.latestMember(named: name) {
            member.storage = original.storage
            member.size = original.size
        }
        if index.numbersByName[member.name] == nil {
            index.numbersByName[member.name] = member.number
        } else {
            index.laterNumbersByName[member.name, default: []].append(member.number)
            member.occurrence += index.laterNumbersByName[member.name]?.count ?? 0
        }
        index.members.append(member)
        index.memoryCost += bytesPerMember + member.name.utf8.count
    }
}
