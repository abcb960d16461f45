import Support

/// A worksheet's cells that have anything in them.
struct Sheet {
    struct Cell {
        /// From 0.
        let column: Int
        let text: String
        var link: String?
    }

    /// By their numbers, from 1.
    var rows: [Int: [Cell]] = [:]
}

/// The text of a cell, which may come in runs of different styles.
struct RichText {
    private var text: String = ""
    private var isInText: Bool = false
    /// How to pronounce it is no part of it.
    private var isInReadingAid: Bool = false

    mutating func take(_ event: Markup.Event) throws {
        switch event {
        case .open("t", _), .open("v", _): isInText = true
        case .close("t"), .close("v"): isInText = false
        case .open("rph", _): isInReadingAid = true
        case .close("rph"): isInReadingAid = false
        case .text(let more) where isInText && !isInReadingAid: text += more
        default: break
        }
        guard text.utf8.count <= Limits.recordBytes else { throw Limits.recordTooLarge }
    }

    /// Excel writes what XML cannot hold as `_x000D_`.
    mutating func finish() -> String {
        let written = exchange(&text, with: "")
        guard written.withRawBytes({ $0.find(text: "_x00") != nil }) else { return written }
        return written.replacing(/_x00([0-9A-F]{2})_/) { match in
            UInt8(match.1, radix: 16).map { String($0.scalar) } ?? ""
        }
    }
}

/// Collects a worksheet from the events of its XML.
final class SheetReader {
    private typealias Place = (column: Int, row: Int)

    private static let mostColumns: Int = 16_384
    private static let lettersInAlphabet: Int = 26

    private(set) var sheet: Sheet = Sheet()
    private let strings: [String]
    private let links: [String: String]
    private let allowance: TextAllowance
    private var place: Place = (column: -1, row: 0)
    private var type: String = ""
    private var text: RichText = RichText()
    private var formula: String = ""
    private var isInFormula: Bool = false

    init(strings: [String], links: [String: String], allowance: TextAllowance) {
        self.strings = strings
        self.links = links
        self.allowance = allowance
    }

    func take(_ event: Markup.Event) throws {
        try text.take(event)
        switch event {
        case .open("row", let attributes):
            place = (column: -1, row: attributes["r"].flatMap { Int32($0) }.map(Int.init) ?? place.row + 1)
        case .open("c", let attributes):
            // Empty cells are left out, so each says where it is.
            place.column = attributes["r"].flatMap { Self.place(of: $0[...]) }?.column ?? place.column + 1
            type = attributes["t"] ?? ""
            formula = ""
            _ = text.finish()
        case .open("f", _): isInFormula = true
        case .close("f"): isInFormula = false
        case .text(let more) where isInFormula && formula.utf8.count < Limits.recordBytes: formula += more
        case .close("c"): try endCell()
        case .open("hyperlink", let attributes): try addLink(attributes)
        default: break
        }
    }

    private func endCell() throws {
        var value = text.finish()
        switch type {
        case "s": value = Int(value).flatMap { strings.indices.contains($0) ? strings[$0] : nil } ?? ""
        case "b": value = value == "0" ? "FALSE" : "TRUE"
        case "e": value = ""
        default: break
        }
        let called = Self.literalArguments(of: formula)
        // Programs that do not work formulas out store 0 as their value, or nothing.
        if !called.isEmpty, type != "str" || value.isEmpty || value == "0" { value = called.dropFirst().first ?? "" }
        guard !value.isEmpty || !called.isEmpty, place.column < Self.mostColumns else { return }
        try allowance.admit(type == "s" ? "" : value + formula)
        sheet.rows[place.row, default: []].append(Sheet.Cell(column: place.column, text: value, link: called.first))
    }

    private func addLink(_ attributes: [String: String]) throws {
        guard var target = attributes.relationshipID.flatMap({ links[$0] }) else { return }
        // Excel keeps what follows a # apart.
        if let fragment = attributes["location"] { target += "#" + fragment }
        let corners = (attributes["ref"] ?? "").split(separator: ":").compactMap(Self.place)
        guard let first = corners.first, let last = corners.last else { return }
        for row in stride(from: first.row, through: last.row, by: 1) {
            try allowance.admit("")
            if let index = sheet.rows[row]?.firstIndex(where: { $0.column == first.column }) {
                sheet.rows[row]?[index].link = target
            } else if row == first.row {
                sheet.rows[row, default: []].append(Sheet.Cell(column: first.column, text: "", link: target))
            }
        }
    }

    /// The address and the words of `HYPERLINK("address", "words")` or `IMAGE("address")`, if they are written out.
    private static func literalArguments(of formula: String) -> [String] {
        guard let bracket = formula.utf8.firstIndex(of: UInt8(ascii: "(")) else { return [] }
        let function = formula[..<bracket].uppercased()
        guard function.hasSuffix("HYPERLINK") || function.hasSuffix("IMAGE") else { return [] }
        var arguments: [String] = []
        var rest = formula[bracket...].dropFirst()
        while arguments.count < 2, let match = rest.prefixMatch(of: literal) {
            arguments.append(String(match.1.replacing("\"\"", with: "\"")))
            rest = rest[match.range.upperBound...]
        }
        return arguments
    }

    private static var literal: Regex<(Substring, Substring)> { /\s*"((?:[^"]|"")*+)"\s*[,;)]/ }

    /// Such as `D3`.
    private static func place(of reference: Substring) -> Place? {
        let letters = reference.utf8.prefix(3).prefix(while: \.isLetter)
        guard !letters.isEmpty, let row = Int32(reference.dropFirst(letters.count)) else { return nil }
        let column = letters.reduce(0) { $0 * lettersInAlphabet + Int($1.lowercased - UInt8(ascii: "a")) + 1 }
        return (column: column - 1, row: Int(row))
    }
}
