import Bytes

/// An entry of the disk cache. The input is what follows the checksum, which no fuzzer would guess.
enum CacheFuzzing {
    static func seeds() -> [[UInt8]] {
        let whole = "whole\tranges\t3\t1.5\t60.0\t\"t\"\t\tab\nabc"
        let part = "part\t\t\t1e9\t0\t\tdate\t\nab"
        return [Array(whole.utf8), Array(part.utf8)]
    }

    static func check(_ bytes: [UInt8]) throws {
        let entry = entry(holding: bytes)
        guard let payload = CacheEntry.payload(in: entry) else { return }
        if payload.isWhole {
            try require(payload.total == payload.bytes.count, "a part is never taken for the whole")
        }
        try require(CacheEntry.payload(in: Array(entry.dropLast())) == nil, "an entry that is cut off is refused")
    }

    static func entry(holding bytes: [UInt8]) -> [UInt8] {
        Array("inview-cache 1\n".utf8) + CacheEntry.checksum([bytes[...]]) + bytes
    }
}
