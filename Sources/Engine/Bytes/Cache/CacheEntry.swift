import CZlib
import Support

/// A payload as a file: a version line, a CRC-32 of the rest, one line of tab-separated facts, then the bytes.
package enum CacheEntry {
    private static let versionLine: [UInt8] = Array("inview-cache 1\n".utf8)

    /// All that goes before the payload's bytes.
    static func head(of payload: Payload, freshness: Freshness) -> [UInt8] {
        let facts = [
            payload.isWhole ? "whole" : "part", payload.isResumable ? "ranges" : "",
            payload.total.map(String.init) ?? "",
            "\(freshness.received)", "\(freshness.lifetime)", payload.entityTag ?? "", payload.lastModified ?? "",
            payload.origin,
        ]
        let line = Array((facts.joined(separator: "\t") + "\n").utf8)
        return versionLine + checksum([line[...], payload.bytes[...]]) + line
    }

    /// Nil for anything damaged, or from another version.
    package static func payload(in file: [UInt8]) -> Payload? {
        let rest = file.dropFirst(versionLine.count + 4)
        guard file.starts(with: versionLine + checksum([rest])), let end = rest.firstIndex(of: 0x0A) else { return nil }
        let facts = rest[..<end].tabSeparatedFields
        guard facts.count == 8, let received = Seconds(facts[3]), let lifetime = Seconds(facts[4]), lifetime >= 0 else {
            return nil
        }
        var payload = Payload()
        payload.append(rest[(end + 1)...])
        (payload.isWhole, payload.isResumable, payload.total) = (
            facts[0] == "whole", facts[1] == "ranges", Int(facts[2])
        )
        (payload.entityTag, payload.lastModified, payload.origin) = (
            facts[5].isEmpty ? nil : facts[5], facts[6].isEmpty ? nil : facts[6], facts[7]
        )
        payload.freshness = Freshness(received: received, lifetime: lifetime)
        payload.isStale = payload.freshness?.isFresh != true
        return (0...Limits.pictureBytes).contains(payload.total ?? 0)
            && (!payload.isWhole || payload.total == payload.bytes.count) ? payload : nil
    }

    package static func checksum(_ parts: [ArraySlice<UInt8>]) -> [UInt8] {
        let sum = parts.reduce(0) { sum, part in
            part.isEmpty ? sum : part.withUnsafeBufferPointer { crc32_z(sum, $0.baseAddress, $0.count) }
        }
        return [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: sum >> $0) }
    }
}
