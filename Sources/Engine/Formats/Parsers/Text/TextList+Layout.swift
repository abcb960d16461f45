/// Whether lines are a list, and what there is in it besides the rows.
extension TextList.Layout {
    // Each of these is a share of the lines.
    /// Up to here, lines without an address are rows that fail. Past it, they are text around the list.
    private static let mostShareForeign: Double = 0.4
    private static let mostShareOfSentences: Double = 0.15
    /// With fewer, the addresses are only mentioned.
    private static let leastShareOfAddresses: Double = 0.3
    /// One or two odd lines are mistakes in a list, however short it is.
    private static let fewestLinesOfOtherText: Int = 3

    /// Nil unless the lines are a list.
    init?(of census: LineCensus, place: ListPlace) {
        let all = census.lines.map(\.kind)
        let addressCount = all.count(where: \.hasAddress)
        guard addressCount > 0 else {
            guard Self.isListOfNames(census.lines) else { return nil }
            self.init()
            return
        }
        // A message may give an address to turn to.
        let hasPictures = census.lines.contains { $0.kind.hasAddress && $0.mentionsPicture }
        guard hasPictures || addressCount > all.count(where: \.isForeign) else { return nil }

        let lines = census.belowTitles
        let isAmongOtherText = Self.isAmongOtherText(all, belowTitles: lines, place: place)
        // There, the words before an address are a sentence's or a command's, and no name.
        let standAlone = lines.count { $0 == .address || $0 == .simpleLink }
        if isAmongOtherText, share(standAlone, of: lines.count) < Self.leastShareOfAddresses { return nil }

        self.init(
            titleCount: census.titles.count, dataStart: census.titles.last?.end ?? 0,
            // A list of links may be the start of a document.
            passesOverOtherText: isAmongOtherText || lines.contains(.simpleLink))
    }

    private static func isAmongOtherText(_ all: [TextLine], belowTitles lines: [TextLine], place: ListPlace) -> Bool {
        if lines.contains(where: { $0.syntax != nil }) { return true }
        if share(lines.count { $0 == .sentence }, of: lines.count) > mostShareOfSentences { return true }
        let otherCount = all.count { $0.isForeign || ($0 == .word && !place.isWeb) }
        return otherCount >= fewestLinesOfOtherText && share(otherCount, of: all.count) > mostShareForeign
    }

    /// Names without an ending may be pictures too. One word alone is more likely a server's error.
    private static func isListOfNames(_ lines: [LineCensus.Line]) -> Bool {
        guard lines.count > 1 else { return lines.allSatisfy { $0.kind == .fileName } }
        if lines.allSatisfy({ $0.startsWithFolder && ($0.kind == .otherWords || $0.kind == .fileName) }) { return true }
        return !lines.contains(where: \.kind.isForeign)
    }
}
