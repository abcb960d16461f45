import Bytes
import Containers
import Platform
import Support

/// An Excel workbook, which is a zip of XML. Its first sheet with addresses is turned into CSV and read as that.
struct Workbook {
    /// These are zips too, and their only picture is one of the document itself.
    static let otherEndings: [String] = [".ods", ".numbers", ".xlsb"]
    /// One of these is the first member, whoever wrote it.
    private static let firstMembers: [String] = ["[Content_Types].xml", "_rels/", "docProps/", "xl/", "customXml/"]
    private static let mainPart: String = "xl/workbook.xml"

    private let archive: Archive
    private let reading: Reading
    private let allowance: TextAllowance = TextAllowance()

    static func recognises(_ archive: Archive, for reading: Reading) throws -> Bool {
        guard archive.kind == .zip, let first = try archive.member(number: 0, for: reading) else { return false }
        guard firstMembers.contains(where: first.name.hasPrefix) else { return false }
        return try archive.member(named: mainPart, for: reading) != nil
    }

    init(_ archive: Archive, for reading: Reading) {
        self.archive = archive
        self.reading = reading
    }

    func read(into sink: RowSink) throws {
        let parts = try relationships(of: Self.mainPart)
        let stringsPart = parts.values.first { $0.type.hasSuffix("/sharedStrings") }
        let strings = try stringsPart.map { try sharedStrings(in: Self.member(at: $0.target)) } ?? []
        let sheets = try sheets()
        var best: (name: String, table: SheetTable)?
        for (name, id) in sheets {
            guard let target = parts[id]?.target else { continue }
            let sheet = try sheet(in: Self.member(at: target), strings: strings)
            let table = SheetTable(sheet)
            guard table.holdsAddresses(named: sink.options.urlField) else { continue }
            if best == nil || !table.hasOnlyOneLink { best = (name: name, table: table) }
            if !table.hasOnlyOneLink { break }
        }
        if let best {
            if sheets.count > 1 { try sink.notice("sheet: \(best.name)") }
            return try best.table.read(into: sink)
        }
        let names = FieldChoice.list(names: sheets.map(\.name))
        let wanted = sink.options.urlField.map { "a column \($0)" } ?? "addresses"
        throw Failure("no sheet has \(wanted); there are \(names)")
    }

    /// In the order of their tabs.
    private func sheets() throws -> [(name: String, id: String)] {
        var sheets: [(name: String, id: String)] = []
        try parse(Self.mainPart) { event in
            guard case .open("sheet", let attributes) = event, let id = attributes.relationshipID else { return }
            try allowance.admit(id)
            sheets.append((name: attributes["name"] ?? id, id: id))
        }
        return sheets
    }

    private func sheet(in member: String, strings: [String]) throws -> Sheet {
        let links = try relationships(of: member).mapValues(\.target)
        let reader = SheetReader(strings: strings, links: links, allowance: allowance)
        try parse(member, handle: reader.take)
        return reader.sheet
    }

    private func sharedStrings(in member: String) throws -> [String] {
        var strings: [String] = []
        var text = RichText()
        try parse(member) { event in
            try text.take(event)
            guard case .close("si") = event else { return }
            strings.append(text.finish())
            try allowance.admit(strings[strings.count - 1])
        }
        return strings
    }

    /// What a part refers to, by id.
    private func relationships(of member: String) throws -> [String: (type: String, target: String)] {
        let list = member.folderPart + "_rels/" + Files.name(of: member) + ".rels"
        guard try archive.member(named: list, for: reading) != nil else { return [:] }
        var found: [String: (type: String, target: String)] = [:]
        try parse(list) { event in
            guard case .open("relationship", let attributes) = event else { return }
            guard let id = attributes["id"], let target = attributes["target"] else { return }
            try allowance.admit(id + target)
            found[id] = (type: attributes["type"] ?? "", target: target)
        }
        return found
    }

    /// The tags come without their prefixes.
    private func parse(_ name: String, handle: (Markup.Event) throws -> Void) throws {
        guard let member = try archive.member(named: name, for: reading) else {
            throw Failure("the workbook is damaged: it has no \(name)")
        }
        guard member.size <= Limits.listBytes else { throw Limits.listTooLarge }
        let input = ListInput(FlowSource(try archive.open(member, for: reading).flow, for: reading))
        do {
            try Markup.xml.parse(input) { event in
                switch event {
                case .open(let tag, let attributes) where tag.utf8.contains(UInt8(ascii: ":")):
                    try handle(.open(tag.localName, attributes: attributes))
                case .close(let tag) where tag.utf8.contains(UInt8(ascii: ":")): try handle(.close(tag.localName))
                default: try handle(event)
                }
            }
        } catch let failure as Failure {
            throw failure.about(name)
        }
    }

    private static func member(at target: String) -> String {
        target.hasPrefix("/") ? String(target.dropFirst()) : mainPart.folderPart + target
    }
}

extension [String: String] {
    /// The attribute `r:id`, whatever its prefix.
    var relationshipID: String? { first { $0.key.hasSuffix(":id") }?.value }
}

/// How much of a workbook may be held. A sheet's links come after its cells, so it is read whole.
final class TextAllowance {
    private static let limit: Int = 1_000_000_000
    /// Besides its text.
    private static let bytesPerCell: Int = 48
    private static let bytesBetweenChecks: Int = 16_000_000

    private var used: Int = 0

    func admit(_ text: String) throws {
        let before = used
        used += Self.bytesPerCell + text.utf8.count
        guard used / Self.bytesBetweenChecks > before / Self.bytesBetweenChecks else { return }
        guard used <= Self.limit else {
            throw Failure("over the limit of \(Format.bytes(Self.limit)) a workbook; save it as CSV")
        }
        try MemoryCap.require(max(used / 4, Self.bytesBetweenChecks), to: "read this workbook")
    }
}
