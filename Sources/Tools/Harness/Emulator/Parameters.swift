import Support

/// The two ways in which escape sequences carry their parameters.
extension Collection<UInt8> {
    /// Every run of digits, as in `?1000;1006h`.
    var numbers: [Int] {
        let runs = split { !$0.isDigit }
        return runs.compactMap { Int(String(utf8: $0)) }
    }

    /// The pairs in `a=p,i=7` or `width=9;height=3`.
    var keysAndValues: [String: String] {
        var values: [String: String] = [:]
        for pair in String(utf8: self).split(whereSeparator: { $0 == "," || $0 == ";" }) {
            let parts = pair.split(separator: "=")
            if parts.count == 2 { values[String(parts[0])] = String(parts[1]) }
        }
        return values
    }
}

extension [String: String] {
    func number(_ key: String) -> Int? {
        guard let text = self[key] else { return nil }
        return Int(text)
    }
}
