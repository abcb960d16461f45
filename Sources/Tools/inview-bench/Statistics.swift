extension [Double] {
    var median: Double { percentile(0.5) }
    var worst: Double { percentile(1) }

    func percentile(_ fraction: Double) -> Double {
        let rank = Int(Double(count) * fraction)
        return sorted()[Swift.min(rank, count - 1)]
    }
}

extension Array {
    /// The median of one figure over several runs.
    func median(of figure: (Element) -> Double) -> Double {
        map(figure).median
    }
}
