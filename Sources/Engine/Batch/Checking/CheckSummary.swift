import Catalog
import Support

/// What a check comes to.
package struct CheckSummary {
    /// What several addresses may all lead to.
    private enum Destination: Hashable {
        case picture(likeness: Int)
        /// By the hash of its address: a login page, say.
        case page(Int)
    }

    private struct FirstVisit {
        let index: RowIndex
        /// Its hash. Rows that repeat an address, as those of a set of captions do, are no sign of a placeholder.
        let address: Int
        let description: String
    }

    /// Enough to catch what one row in some thousands leads to.
    private static let destinationsKept: Int = 20_000
    private static let reasonsKept: Int = 1000
    private static let mostListed: Int = 3
    /// "Many" rows are at least three, and at least one in a thousand.
    private static let leastMany: Int = 3
    private static let rarestMany: Int = 1000
    private static let longestAddress: Int = 200

    package private(set) var rowCount: Int = 0
    package private(set) var failedCount: Int = 0
    private var duplicateCount: Int = 0
    private var reasons: CommonThings<String, String> = CommonThings(capacity: reasonsKept)
    private var destinations: CommonThings<Destination, FirstVisit> = CommonThings(capacity: destinationsKept)

    package var lines: [String] {
        var total = "\(Format.count(rowCount)) checked: \(Format.count(rowCount - failedCount)) ok"
        if duplicateCount > 0 { total += " (\(Format.count(duplicateCount, "duplicate")))" }
        total += ", \(Format.count(failedCount)) failed"
        let commonReasons = reasons.commonestFirst.prefix(Self.mostListed).map { reason in
            "  \(Format.count(reason.count)) × \(reason.example)"
        }
        return [total] + commonReasons + placeholders
    }

    mutating func count(_ report: Checker.Report) {
        rowCount += 1
        if report.duplicateOf != nil { duplicateCount += 1 }
        let target = report.redirectedTo.map { String($0.prefix(Self.longestAddress)) }
        switch report.picture {
        case .success(let picture):
            let facts = "one \(picture.info.size) \(picture.info.format.rawValue)"
            visit(.picture(likeness: picture.likeness), from: report, facts + (target.map { " at \($0)" } ?? ""))
        case .failure(let failure):
            failedCount += 1
            reasons.count(failure.description, example: failure.description)
            if let target { visit(.page(target.hashValue), from: report, target) }
        }
    }

    private var placeholders: [String] {
        let many = max(Self.leastMany, rowCount / Self.rarestMany)
        let suspects = destinations.commonestFirst.filter { $0.count >= many }
        var lines = suspects.prefix(Self.mostListed).map { entry in
            let rows = (destinations.hasForgotten ? "at least " : "") + Format.count(entry.count, "row")
            let first = Format.count(entry.example.index + 1)
            return "\(rows) lead to \(entry.example.description), which may be a placeholder; the first is row \(first)"
        }
        let unlisted = suspects.count - lines.count
        if unlisted > 0 {
            lines.append(
                "\(Format.count(unlisted)) more may be \(unlisted == 1 ? "a placeholder" : "placeholders") too")
        }
        return lines
    }

    private mutating func visit(
        _ destination: Destination, from report: Checker.Report, _ description: @autoclosure () -> String
    ) {
        let address = report.row.address.hashValue
        guard destinations[destination]?.example.address != address else { return }
        destinations.count(
            destination, example: FirstVisit(index: report.index, address: address, description: description()))
    }
}
