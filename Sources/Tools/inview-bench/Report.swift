import Platform
import Support

/// The results, as a Markdown table.
enum Report {
    /// Each figure is the median of this many runs, taken in turns with the peer's.
    static let runs: Int = 5

    static func begin() {
        write("| case | inview | peer | result | target | |\n|---|---|---|---|---|---|")
    }

    static func ratio(
        _ name: String, _ own: Double, to peerName: String, _ peer: Double, atMost target: Double,
        unit: (Double) -> String = Format.duration
    ) {
        let cells = [
            unit(own), "\(peerName) \(unit(peer))", Format.decimal(own / peer, places: 2) + "×",
            "≤ \(Format.decimal(target, places: 2))×",
        ]
        row(name, cells, isMet: own / peer <= target)
    }

    static func figure(_ name: String, _ value: Double, atMost target: Double?, unit: (Double) -> String) {
        row(name, [unit(value), "", "", target.map { "≤ " + unit($0) } ?? ""], isMet: target.map { value <= $0 })
    }

    static func figure(_ name: String, _ value: Double, atLeast target: Double, unit: (Double) -> String) {
        row(name, [unit(value), "", "", "≥ " + unit(target)], isMet: value >= target)
    }

    /// Runs a measurement again and again, and returns the median of each of its figures.
    static func medians(of count: Int = runs, _ measure: (_ run: Int) throws -> [Double]) rethrows -> [Double] {
        let results = try (0..<count).map(measure)
        return results[0].indices.map { index in results.map { $0[index] }.median }
    }

    static func count(_ number: Double) -> String { Format.count(Int(number)) }
    static func milliseconds(_ seconds: Seconds) -> String { Format.decimal(seconds * 1000, places: 1) + " ms" }
    static func bytes(_ count: Double) -> String { Format.bytes(Int(count)) }
    static func percent(_ fraction: Double) -> String { Format.decimal(fraction * 100, places: 1) + "%" }

    private static func row(_ name: String, _ cells: [String], isMet: Bool?) {
        write("| " + ([name] + cells + [isMet.map { $0 ? "met" : "MISSED" } ?? ""]).joined(separator: " | ") + " |")
    }

    private static func write(_ line: String) {
        try? Descriptor.standardOutput.write(line + "\n")
    }
}

extension [Double] {
    var median: Double { percentile(0.5) }

    func percentile(_ fraction: Double) -> Double {
        sorted()[Swift.min(count - 1, Int(Double(count) * fraction))]
    }
}
