import Foundation
import Networking
import Support

/// How long a reply may be used without asking again, by the rules for a private HTTP cache.
struct Freshness: Sendable {
    /// Where a server gives only the date of the last change, a tenth of the time since, up to this.
    private static let longestGuess: Seconds = 86_400

    /// Seconds since 1970.
    let received: Seconds
    let lifetime: Seconds

    /// A clock that has gone back makes a reply stale, never immortal.
    var isFresh: Bool { (0..<lifetime).contains(Date().timeIntervalSince1970 - received) }
}

extension Freshness {
    /// Nil for a reply that may not be stored. A 304 that says nothing keeps the `earlier` lifetime.
    init?(of response: Response, earlier: Seconds? = nil) {
        let directives = (response.headers["cache-control"] ?? response.headers["pragma"] ?? "").lowercased().split(
            separator: ","
        ).map(\.trimmed)
        guard !directives.contains("no-store"), response.headers["vary"] != "*" else { return nil }
        received = Date().timeIntervalSince1970
        let maxAge = directives.first { $0.hasPrefix("max-age=") }.map {
            Seconds($0.dropFirst(8).filter { $0 != "\"" }).flatMap { $0.isFinite ? $0 : nil } ?? 0
        }
        let expires = response.headers["expires"].map { _ in response.secondsFromNow(until: "expires") ?? 0 }
        let guess = response.date("last-modified").map { [received] in
            min(Self.longestGuess, ((response.date("date") ?? received) - $0) / 10)
        }
        let age = response.headers["age"].flatMap { UInt32($0) }.map(Seconds.init) ?? 0
        // A temporary redirect may lead to another picture next time.
        let mustAsk = directives.contains("no-cache") || response.cameByTemporaryRedirect
        lifetime = mustAsk ? 0 : max(0, (maxAge ?? expires ?? earlier ?? guess ?? 0) - age)
    }
}
