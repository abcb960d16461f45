import Support

/// What a text is, judged by its first lines.
struct TextSurvey {
    enum Kind {
        case table(TableLayout)
        case lines(TextList.Layout)
        case markdown
        case other(OtherSyntax)
    }

    /// Addresses that come with keys or calls are part of a document once this much of it has a syntax.
    private static let leastShareOfSyntax: Double = 0.1

    let kind: Kind
    /// For the user, where the lines could as well have been read another way.
    let doubt: String?

    init(_ input: ListInput, for sink: RowSink) {
        let guess = TableLayout.guess(input.pending, isAtEnd: input.isAtEnd, format: nil, place: sink.place)
        let sample = input.isAtEnd ? input.pending : input.pending.wholeLines
        kind = Self.kind(of: sample, table: guess.layout, for: sink)
        switch kind {
        case .table, .lines: doubt = guess.doubt
        case .markdown, .other: doubt = nil
        }
    }

    private static func kind(of sample: RawBytes, table: TableLayout?, for sink: RowSink) -> Kind {
        if let table, table.isBeyondDoubt(at: sink.place), !isPartOfMarkdown(table, in: sample) { return .table(table) }
        let census = LineCensus(sample, place: sink.place)
        if isMarkdown(census) { return .markdown }
        if let syntax = syntax(of: census) { return .other(syntax) }

        let asLines = TextList.Layout(of: census, place: sink.place)
        if let table {
            let isOneColumn = table.columns.count == 1
            let isOnlyHeader = table.rows.isEmpty && table.header?.namesAnAddress == true
            let isAmongOtherText =
                isOneColumn && asLines?.passesOverOtherText != false && !table.rows.allSatisfy(\.hasAddress)
            if sink.options.namesFields || isOnlyHeader { return .table(table) }
            if table.holdsAddresses(at: sink.place), !isAmongOtherText { return .table(table) }
        }
        if let asLines { return .lines(asLines) }
        // The choice of fields will say that none holds addresses.
        if let table, table.scanner.isTabSeparated, table.isRegular { return .table(table) }
        // Prose is Markdown too, and its pictures may come further down.
        return census.hasHeading || census.lines.contains(where: \.mentionsPicture) ? .markdown : .other(.prose)
    }

    /// A table in Markdown is read as a table only if it is all there is, and has its addresses bare.
    private static func isPartOfMarkdown(_ table: TableLayout, in sample: RawBytes) -> Bool {
        guard table.scanner.delimiter.is("|") else { return false }
        let hasRule =
            sample.find(text: "--|") != nil || sample.find(text: "-- |") != nil || sample.find(text: "-:|") != nil
        let hasLinks = sample.find(text: "](") != nil || sample.find(text: "<img ") != nil
        return hasRule && (hasLinks || table.regularity < 1)
    }

    private static func isMarkdown(_ census: LineCensus) -> Bool {
        let lines = census.asMarkdown
        let hasLinksInProse = lines.contains(.simpleLink) && lines.contains { !$0.hasAddress && $0 != .placeholder }
        guard lines.contains(.markdown) || hasLinksInProse else { return false }
        let isMostlyList = census.lines.count { $0.kind == .address } * 2 > census.lines.count
        return !isMostlyList && lines.count { $0.syntax != nil } * 2 <= lines.count
    }

    /// The commonest, if the text is written in one.
    private static func syntax(of census: LineCensus) -> OtherSyntax? {
        let all = census.lines.map(\.kind)
        // A title such as "photos:" is no YAML yet.
        let hasInnocentTitles = census.titles.allSatisfy { $0.kind.syntax == nil || $0.kind.syntax == .yaml }
        let lines = hasInnocentTitles && all.contains(where: \.hasAddress) ? census.belowTitles : all
        let isMostlyList = lines.count { $0 == .address } * 2 >= lines.count
        guard !isMostlyList, share(lines.count { $0.syntax != nil }, of: lines.count) >= leastShareOfSyntax else {
            return nil
        }

        var found = all.compactMap(\.syntax)
        // A program sets values too.
        if found.contains(.code) { found = found.map { $0 == .settings ? .code : $0 } }
        let commonest = OtherSyntax.allCases.max { left, right in
            found.count { $0 == left } < found.count { $0 == right }
        }
        // One line such as "error: not found" is no YAML.
        return all.count == 1 && commonest == .yaml ? nil : commonest
    }
}
