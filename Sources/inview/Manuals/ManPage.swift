import BrowserModel
import Foundation
import Support

enum ManPage {
    private typealias Entries = [(term: String, meaning: String)]

    private static let environment: Entries = [
        ("INVIEW_OPTS", "default flags for browsing; list, save and check ignore it"),
        ("COLORTERM, NO_COLOR", "true colour, or none"),
        ("http_proxy, https_proxy, all_proxy, no_proxy", "proxies, as for curl"),
        ("CURL_CA_BUNDLE, SSL_CERT_FILE, SSL_CERT_DIR", "certificates to trust, as for curl"),
        ("AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN, AWS_PROFILE", "keys for s3:// addresses"),
        ("AWS_ENDPOINT_URL, AWS_REGION", "their server"),
        ("HF_TOKEN, HF_ENDPOINT", "the token and the server for hf:// addresses"),
        ("TMPDIR", "holds a packed tar while it is open, and the names of a long save (default: /var/tmp)"),
        ("XDG_CACHE_HOME", "holds the disk cache, in inview/pictures (default: ~/.cache)"),
        ("XDG_STATE_HOME", "holds marks that were never printed, in inview (default: ~/.local/state)"),
    ]
    private static let statuses: Entries = [
        ("0", "done"), ("1", "something could not be read or saved, or failed its check"), ("2", "wrong usage"),
        ("130", "interrupted"),
    ]

    static var text: String {
        var lines = [".TH INVIEW 1 \"\" \"inview \(programVersion)\"", ".SH NAME", "inview \\- \(Help.tagline)"]
        lines += [".SH SYNOPSIS"] + entries(Command.allCases.map { ($0.usage, $0.summary) })
        lines += [
            ".SH DESCRIPTION",
            "A row that scrolls into view is downloaded and filtered; one that scrolls out is cancelled.",
            "A list may be text, CSV, TSV, JSON, JSON Lines, a property list, RSS, Atom, other XML, Markdown or HTML,",
            "gzipped or not.",
            "Quitting prints the marked rows. With no source and nothing piped in, inview runs the demo.",
            ".SH OPTIONS",
        ]
        for group in OptionGroup.all {
            lines += [".SS \(group.title)"] + entries(group.options.map { ($0.synopsis, $0.summary) })
        }
        lines.append(".SH KEYS")
        for group in KeyBinding.columns.joined() {
            lines += [".SS \(group.title)"] + entries(group.bindings.map { ($0.keyNames, $0.summary) })
        }
        lines += [".SH ENVIRONMENT"] + entries(environment)
        lines += [".SH EXIT STATUS"] + entries(statuses)
        return lines.joined(separator: "\n")
    }

    private static func entries(_ entries: Entries) -> [String] {
        entries.flatMap { [".TP", "\\fB\(escaped($0.term))\\fR", "\\&" + escaped($0.meaning)] }
    }

    private static func escaped(_ text: String) -> String {
        text.unicodeScalars.map(escaped(scalar:)).joined()
    }

    private static func escaped(scalar: Unicode.Scalar) -> String {
        switch scalar {
        case "-": #"\-"#
        case "|": #"|\:"#  // A long row of choices may break here.
        case "'": #"\(aq"#
        case "\\": #"\e"#
        case _ where scalar.isASCII: String(scalar)
        default: String(format: #"\[u%04X]"#, scalar.value)
        }
    }
}
