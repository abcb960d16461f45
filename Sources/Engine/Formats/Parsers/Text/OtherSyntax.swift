import Support

/// Text that people take for a list, or are sent instead of one.
enum OtherSyntax: CaseIterable {
    case log
    case code
    case settings
    case yaml
    case jsonp
    case httpReply
    case prose

    /// Knows each syntax by a line of it. Making the patterns takes a moment, which only such text should pay.
    final class Recogniser {
        /// The start and the end of a line say enough, and a pattern may be slow on a long one.
        private static let longestPart: Int = 100

        private lazy var patterns: [(syntax: OtherSyntax, pattern: Regex<Substring>)] = [
            (.log, #/^\W?(?:\d{4}[-/]\d\d[-/]\d\d[T ]|\w{3} +\d+ )?\d\d:\d\d:\d\d[\d.,:+Z\]-]* /#),
            (.log, #/\[\d\d/\w{3}/\d{4}:|^\W?(?:INFO|WARN|WARNING|ERROR|DEBUG)[\]: ]|^\[ *\d+\.\d+\] /#),
            (.yaml, #/^- +(?:\{|\w[\w.-]*: )/#),
            (.code, #/[;{}]$|^[\])}]+,?$|\):$|^[\w.]+\(.*\)$|^/\*|^(?:fi|done|esac)$|\$[({]/#),
            (.code, #/^import \S+$|^from \S+ import |^(?:def|func|fn|function) \w+ ?\(|^(?:const|let|var) \w+ ?[=:]/#),
            (.settings, #/^\[+[\w. -]+\]+$|^[\w.-]+ ?= ?\S/#),
            (.yaml, #/^(?:- +)?[a-z_][\w.-]*:(?: |$)|^- \S+$|^---$/#),
        ]

        func syntax(ofLine line: String) -> OtherSyntax? {
            let start = line.prefix(Self.longestPart)
            let parts = String(start + line[start.endIndex...].suffix(Self.longestPart))
            return patterns.first { parts.contains($0.pattern) }?.syntax
        }
    }

    /// How far into its first line a script's data may start.
    private static let longestLead: Int = 200

    /// Nil unless the very start gives the text away. These would otherwise pass for JSON, XML or a table.
    init?(opening start: RawBytes) {
        let text = start.rest(from: start.skippingRemarks(from: 0))
        let line = text.head(Self.longestLead).firstLine.trimmed
        if line.has("HTTP/1.") || line.has("HTTP/2 ") {
            self = .httpReply
        } else if line.has("<?php") {
            self = .code
        } else if line.has("%YAML") {
            self = .yaml
        } else if line.has("[["), line.suffix(2).has("]]"), line[2].isLetter, line.find(",") == nil {
            self = .settings
        } else if Self.startsWithTimeInBrackets(line) {
            self = .log
        } else if let script = Self.script(startingWith: text, firstLine: line) {
            self = script
        } else {
            return nil
        }
    }

    func refusal(of start: RawBytes) -> Failure {
        Failure("not a list but \(name); \(start.openingWords); \(advice)")
    }

    private var name: String {
        switch self {
        case .log: "a log"
        case .code: "source code"
        case .settings: "a file of settings, such as TOML or INI"
        case .yaml: "YAML"
        case .jsonp: "JSONP"
        case .httpReply: "an HTTP reply with its headers"
        case .prose: "text whose lines are not addresses"
        }
    }

    private var advice: String {
        switch self {
        case .log, .code: "pick out its addresses with grep -o"
        case .settings, .yaml: "convert it to JSON"
        case .jsonp: "take the call off the JSON, or ask the server for it without a callback"
        case .httpReply: "take the headers off"
        case .prose: "--list-format text makes a row of each line"
        }
    }

    /// As in `[2024-01-01 12:00:00,123]`, where the comma makes it look like JSON.
    private static func startsWithTimeInBrackets(_ line: RawBytes) -> Bool {
        guard line.has("["), let end = line.find("]") else { return false }
        let inside = line.part(1..<end)
        let isTime = inside.allSatisfy { $0.isDigit || "-:,/ T".utf8.contains($0) }
        return isTime && inside.find(":") != nil && inside.find(",") != nil
    }

    /// Data that is handed to a function, `callback({`, or given a name, `photos = [`.
    private static func script(startingWith text: RawBytes, firstLine line: RawBytes) -> OtherSyntax? {
        let lead = line.head(line.firstIndex { $0.is("{") || $0.is("[") } ?? line.count).trimmed
        guard lead.count > 1, lead.find(text: "://") == nil, lead.find("\t") == nil, lead.find(",") == nil else {
            return nil
        }
        let data = text.rest(from: lead.count).trimmed
        guard data.has("{") || data.has("[") else { return nil }
        if lead.suffix(1).has("=") { return .code }
        return lead.suffix(1).has("(") && JSONList.recognises(data) ? .jsonp : nil
    }
}
