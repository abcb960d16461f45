import CZlib
import Foundation
import Support

/// A payload as a file: a version line, a CRC-32 of the rest, one line of tab-separated facts, then the bytes.
package enum CacheEntry {
    /// The facts, in their order on the line. One that is not known is empty.
    private enum Fact: Int, CaseIterable {
        case extent, ranges, total, received, lifetime, entityTag, lastModified, origin
    }

    private static let versionLine: [UInt8] = Array("inview-cache 1\n".utf8)
    private static let checksumSize: Int = MemoryLayout<UInt32>.size
    private static let wholeWord: String = "whole"
    private static let partWord: String = "part"
    private static let rangesWord: String = "ranges"

    /// All that goes before the payload's bytes.
    static func head(of payload: Payload, freshness: Freshness) -> [UInt8] {
        let facts = Fact.allCases.map { text(of: $0, about: payload, freshness: freshness) ?? "" }
        let line = Array((facts.joined(separator: "\t") + "\n").utf8)
        return versionLine + checksum([line[...], payload.bytes[...]]) + line
    }

    /// Nil for anything damaged, or from another version. `now` is in seconds since 1970.
    package static func payload(in file: [UInt8], now: Seconds = Date().timeIntervalSince1970) -> Payload? {
        let rest = file.dropFirst(versionLine.count + checksumSize)
        guard file.starts(with: versionLine + checksum([rest])) else { return nil }
        guard let lineEnd = rest.firstIndex(of: UInt8(ascii: "\n")) else { return nil }
        guard var payload = emptyPayload(facts: rest[..<lineEnd].tabSeparatedFields, now: now) else { return nil }
        payload.append(rest[lineEnd...].dropFirst())
        if payload.isWhole, payload.total != payload.bytes.count { return nil }
        return payload
    }

    /// The CRC-32 of the parts, most significant byte first.
    package static func checksum(_ parts: [ArraySlice<UInt8>]) -> [UInt8] {
        var sum: uLong = 0
        // An empty part may have no address, and zlib takes that as a request to start again.
        for part in parts where !part.isEmpty {
            sum = part.withUnsafeBufferPointer { crc32_z(sum, $0.baseAddress, $0.count) }
        }
        return withUnsafeBytes(of: UInt32(truncatingIfNeeded: sum).bigEndian) { Array($0) }
    }

    private static func text(of fact: Fact, about payload: Payload, freshness: Freshness) -> String? {
        switch fact {
        case .extent: payload.isWhole ? wholeWord : partWord
        case .ranges: payload.validators.allowsRanges ? rangesWord : nil
        case .total: payload.total?.description
        case .received: freshness.received.description
        case .lifetime: freshness.lifetime.description
        case .entityTag: payload.validators.entityTag
        case .lastModified: payload.validators.lastModified
        case .origin: payload.validators.origin
        }
    }

    /// A payload with everything but its bytes; nil if the facts make no sense.
    private static func emptyPayload(facts: [String], now: Seconds) -> Payload? {
        guard facts.count == Fact.allCases.count else { return nil }
        func text(_ fact: Fact) -> String { facts[fact.rawValue] }
        func textIfKnown(_ fact: Fact) -> String? { text(fact).isEmpty ? nil : text(fact) }

        guard let received = Seconds(text(.received)) else { return nil }
        guard let lifetime = Seconds(text(.lifetime)), lifetime >= 0 else { return nil }
        let freshness = Freshness(received: received, lifetime: lifetime)
        let total = Int(text(.total))
        if let total, !(0...Limits.pictureBytes).contains(total) { return nil }

        var payload = Payload()
        payload.isWhole = text(.extent) == wholeWord
        payload.total = total
        payload.validators.allowsRanges = text(.ranges) == rangesWord
        payload.validators.entityTag = textIfKnown(.entityTag)
        payload.validators.lastModified = textIfKnown(.lastModified)
        payload.validators.origin = text(.origin)
        payload.caching = .allowed(freshness)
        payload.isStale = !freshness.isFresh(at: now)
        return payload
    }
}
