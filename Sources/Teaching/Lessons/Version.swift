/// One way to write a lesson's code. Every lesson has `broken` and `mended`.
package enum Version: String, Codable, Sendable {
    case broken
    /// Halfway there: it looks at the flag, and interrupts nothing.
    case flag
    case mended
    /// The same on ViewportKit.
    case library

    /// What Package.swift defines when it compiles this version.
    var conditions: Set<String> {
        switch self {
        case .broken: ["BROKEN"]
        case .flag, .library: ["EXTRA"]
        case .mended: ["MENDED"]
        }
    }
}
