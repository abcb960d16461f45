import Bytes
import CZlib
import Containers
import Support

/// The parts of a workbook, with a null between them. In a zip, a changed part would be refused for its checksum.
enum WorkbookFuzzing {
    private static let partNames: [String] = [
        "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/sharedStrings.xml", "xl/worksheets/sheet1.xml",
        "xl/worksheets/sheet2.xml", "xl/worksheets/_rels/sheet2.xml.rels",
    ]

    static func seeds() throws -> [[UInt8]] {
        try ["openpyxl.xlsx", "xlsxwriter.xlsx"].map { name in
            guard case .archive(let archive) = try MemoryFile(MemoryFile.dataset(name)).container() else { return [] }
            let parts: [[UInt8]] = try partNames.map { name in
                guard let member = try archive.member(named: name, for: Reading {}) else { return [] }
                let flow = try archive.open(member, for: Reading {}).flow
                return try flow.readToEnd(limit: .max, refusal: Failure("too large"), for: Reading {})
            }
            return Array(parts.joined(separator: [0]))
        }
    }

    static func check(_ bytes: [UInt8]) throws {
        try ContainerFuzzing.check(workbook(of: bytes))
    }

    /// A zip whose members are stored as they are.
    static func workbook(of bytes: [UInt8]) -> [UInt8] {
        var members: [UInt8] = []
        var directory: [UInt8] = []
        for (name, part) in zip(partNames, bytes.split(separator: 0, omittingEmptySubsequences: false))
        where !part.isEmpty {
            let checksum = Int(crc32_z(0, Array(part), part.count))
            let common = zeros(10) + words(checksum, part.count, part.count, name.utf8.count)
            directory += join("PK\u{1}\u{2}".utf8, zeros(2), common, zeros(10), words(members.count), name.utf8)
            members += join("PK\u{3}\u{4}".utf8, common, name.utf8, part)
        }
        return join(members, directory, "PK\u{5}\u{6}".utf8, zeros(8), words(directory.count, members.count), zeros(2))
    }

    private static func zeros(_ count: Int) -> [UInt8] { Array(repeating: 0, count: count) }
    private static func join(_ pieces: any Sequence<UInt8>...) -> [UInt8] { pieces.flatMap { Array($0) } }

    private static func words(_ numbers: Int...) -> [UInt8] {
        numbers.flatMap { withUnsafeBytes(of: UInt32($0).littleEndian) { Array($0) } }
    }
}
