import Foundation

package typealias Seconds = Double

/// Numbers as users read them, the same in every locale.
package enum Format {
    package static func count(_ number: Int) -> String {
        var digits = Array(String(number.magnitude))
        for position in stride(from: digits.count - 3, to: 0, by: -3) { digits.insert(",", at: position) }
        return (number < 0 ? "-" : "") + String(digits)
    }

    package static func count(_ number: Int, _ noun: String) -> String {
        "\(count(number)) \(noun)\(number == 1 ? "" : "s")"
    }

    package static func bytes(_ count: Int) -> String {
        var value = Double(count)
        var units = ["B", "KB", "MB", "GB", "TB"][...]
        while value >= 999.5, units.count > 1 {
            value /= 1000
            units.removeFirst()
        }
        return "\(decimal(value, places: count >= 1000 && value < 9.95 ? 1 : 0)) \(units[units.startIndex])"
    }

    package static func duration(_ seconds: Seconds) -> String {
        guard seconds >= 0.9995 else { return "\(decimal(seconds * 1000, places: 0)) ms" }
        return "\(decimal(seconds, places: seconds == seconds.rounded() ? 0 : 1)) s"
    }

    /// Rounds down, so that 100% means all.
    package static func percent(_ fraction: Double) -> String {
        "\(decimal((fraction * 100 + 1e-9).rounded(.down), places: 0))%"
    }

    package static func decimal(_ value: Double, places: Int) -> String {
        guard let scaled = Int(exactly: (abs(value) * pow(10, Double(places))).rounded()) else { return "\(value)" }
        var digits = Array(String(scaled).padded(to: places + 1, with: "0", onLeft: true))
        if places > 0 { digits.insert(".", at: digits.count - places) }
        return (value < 0 && scaled > 0 ? "-" : "") + String(digits)
    }
}
