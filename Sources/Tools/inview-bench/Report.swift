import Platform
import Support

/// The results, as a Markdown table.
enum Report {
    /// How a figure is written.
    typealias Unit = (Double) -> String

    /// Each figure is the median of this many runs, taken in turns with the peer's.
    static let runs: Int = 5
    /// Enough where the line sets the pace, and not the machine.
    static let steadyRuns: Int = 3

    static func begin() {
        write("| case | inview | peer | result | target | |")
        write("|---|---|---|---|---|---|")
    }

    static func ratio(
        _ name: String, _ own: Double, to peerName: String, _ peer: Double, atMost target: Double,
        unit: Unit = Format.duration
    ) {
        let ratio = own / peer
        write(cells: [
            name, unit(own), "\(peerName) \(unit(peer))", times(ratio), "≤ " + times(target), verdict(ratio <= target),
        ])
    }

    /// A ratio without a target, for information.
    static func ratio(_ name: String, _ own: Double, to peerName: String, _ peer: Double, unit: Unit = Format.duration)
    {
        write(cells: [name, unit(own), "\(peerName) \(unit(peer))", times(own / peer), "", ""])
    }

    /// A figure without a target, for information.
    static func figure(_ name: String, _ value: Double, unit: Unit) {
        write(cells: [name, unit(value), "", "", "", ""])
    }

    static func figure(_ name: String, _ value: Double, atMost target: Double, unit: Unit) {
        write(cells: [name, unit(value), "", "", "≤ " + unit(target), verdict(value <= target)])
    }

    static func figure(_ name: String, _ value: Double, atLeast target: Double, unit: Unit) {
        write(cells: [name, unit(value), "", "", "≥ " + unit(target), verdict(value >= target)])
    }

    static func skip(_ name: String, because reason: String) {
        write(cells: [name, reason, "", "", "", "skipped"])
    }

    static func count(_ number: Double) -> String { Format.count(Int(number)) }
    static func milliseconds(_ seconds: Seconds) -> String { Format.decimal(seconds * 1000, places: 1) + " ms" }
    static func bytes(_ count: Double) -> String { Format.bytes(Int(count)) }
    static func percent(_ fraction: Double) -> String { Format.decimal(fraction * 100, places: 1) + "%" }
    static func decibels(_ level: Double) -> String { Format.decimal(level, places: 1) + " dB" }

    private static func times(_ ratio: Double) -> String { Format.decimal(ratio, places: 2) + "×" }
    private static func verdict(_ isMet: Bool) -> String { isMet ? "met" : "MISSED" }

    private static func write(cells: [String]) {
        write("| " + cells.joined(separator: " | ") + " |")
    }

    private static func write(_ line: String) {
        try? Descriptor.standardOutput.write(line + "\n")
    }
}
