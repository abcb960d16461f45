import CGlib
import Foundation

package typealias Seconds = Double

/// Numbers as users read them, the same in every locale.
package enum Format {
    private static let digitsInGroup: Int = 3
    private static let byteUnits: [String] = ["B", "KB", "MB", "GB", "TB"]
    /// From here a value rounds to 1000, and is shown in the next unit.
    private static let roundsToThousand: Double = 999.5
    /// From here a value rounds to 10.0, and is shown without its tenths.
    private static let roundsToTen: Double = 9.95
    /// 0.29 times 100 comes out just under 29.
    private static let floatingPointSlack: Double = 1e-9

    /// The first frame shows a count. Foundation's formatters would load ICU for it, which takes megabytes, and printf
    /// groups digits only in a locale that may not be installed.
    package static func count(_ number: Int) -> String {
        var digits = Array(String(number.magnitude))
        var comma = digits.count - digitsInGroup
        while comma > 0 {
            digits.insert(",", at: comma)
            comma -= digitsInGroup
        }
        let sign = number < 0 ? "-" : ""
        return sign + String(digits)
    }

    package static func count(_ number: Int, _ noun: String) -> String {
        let ending = number == 1 ? "" : "s"
        return "\(count(number)) \(noun)\(ending)"
    }

    /// With commas between, and cut short, so that a message about a wide table keeps to a few lines.
    package static func list(_ names: [String], atMost mostNames: Int, eachUpTo longestName: Int) -> String {
        var listed = names.prefix(mostNames).map { $0.prefix(longestName) }
        if names.count > mostNames { listed.append("…") }
        return listed.joined(separator: ", ")
    }

    package static func bytes(_ count: Int) -> String {
        var value = Double(count)
        var unit = 0
        while value >= roundsToThousand, unit + 1 < byteUnits.count {
            value /= 1000
            unit += 1
        }
        let showsTenths = unit > 0 && value < roundsToTen
        let number = decimal(value, places: showsTenths ? 1 : 0)
        return "\(number) \(byteUnits[unit])"
    }

    package static func duration(_ seconds: Seconds) -> String {
        guard seconds >= roundsToThousand / 1000 else {
            return decimal(seconds * 1000, places: 0) + " ms"
        }
        let isWhole = seconds == seconds.rounded()
        return decimal(seconds, places: isWhole ? 0 : 1) + " s"
    }

    /// Rounds down, so that 100% means all.
    package static func percent(_ fraction: Double) -> String {
        let percentage = fraction * 100 + floatingPointSlack
        return decimal(percentage.rounded(.down), places: 0) + "%"
    }

    /// Halves round away from zero, as people round them. Left to itself, printf would make 2.5 into 2.
    package static func decimal(_ value: Double, places: Int) -> String {
        let scale = pow(10, Double(places))
        guard let scaled = Int(exactly: (value * scale).rounded()) else { return "\(value)" }
        let rounded = Double(scaled) / scale
        var text = [CChar](repeating: 0, count: Int(G_ASCII_DTOSTR_BUF_SIZE))
        g_ascii_formatd(&text, G_ASCII_DTOSTR_BUF_SIZE, "%.\(places)f", rounded)
        return text.withUnsafeBytes { String(nullTerminated: $0) }
    }
}
