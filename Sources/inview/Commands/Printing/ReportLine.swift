import Batch
import Formats
import Foundation
import Support

/// One row of a check as a line of JSON. Every line has the same keys in the same order, so the report is a table.
struct ReportLine {
    private let isWhole: Bool
    private let encoder: JSONEncoder = JSONEncoder()

    init(isWhole: Bool) {
        self.isWhole = isWhole
        encoder.outputFormatting = .withoutEscapingSlashes
    }

    func bytes(for report: Checker.Report) throws -> [UInt8] {
        let url = report.row.absoluteAddress
        var finalURL: String?
        if case .web = report.row.picture { finalURL = report.redirectedTo ?? url }
        var picture: CheckedPicture?
        var reason: String?
        switch report.picture {
        case .success(let checked): picture = checked
        case .failure(let failure): reason = failure.description
        }

        var members = [
            ("index", json(report.index + 1)), ("name", try json(report.row.name)), ("url", try json(url)),
            ("status", try json(picture == nil ? "failed" : "ok")), ("reason", try json(reason)),
            ("final_url", try json(finalURL)), ("format", try json(picture?.info.format.rawValue.lowercased())),
            ("width", json(picture?.info.size.width)), ("height", json(picture?.info.size.height)),
            ("bytes", json(picture?.info.byteCount)),
        ]
        if isWhole {
            members += [
                ("sha256", try json(picture?.sha256)), ("duplicate_of", json(report.duplicateOf.map { $0 + 1 })),
            ]
        }
        let object = members.map { key, value in "\"\(key)\":\(value)" }.joined(separator: ",")
        return Array("{\(object)}\n".utf8)
    }

    private func json(_ number: Int?) -> String { number.map(String.init) ?? "null" }

    private func json(_ text: String?) throws -> String {
        guard let text else { return "null" }
        return String(utf8: try encoder.encode(text))
    }
}
