import Networking
import Support

/// How long a reply may be used without asking again. Times are in seconds since 1970.
struct Freshness: Equatable, Sendable {
    let received: Seconds
    let lifetime: Seconds

    /// A clock that has gone back makes a reply stale, never immortal.
    func isFresh(at now: Seconds) -> Bool {
        let age = now - received
        return age >= 0 && age < lifetime
    }
}

/// Whether a reply may go into the disk cache, by the rules for a private HTTP cache.
enum Caching: Equatable, Sendable {
    case forbidden
    case allowed(Freshness)

    /// Where a server gives only the date of the last change, the reply lasts for a tenth of the time since.
    private static let guessDivisor: Double = 10
    /// A guess is not trusted for more than a day.
    private static let longestGuess: Seconds = 86_400

    /// A 304 that names no lifetime keeps that of the `earlier` reply.
    init(of response: Response, now: Seconds, earlier: Caching = .forbidden) {
        let directives = Directives(of: response)
        if directives.contains("no-store") || response.headers[.vary] == "*" {
            self = .forbidden
        } else if directives.contains("no-cache") || response.route.hasTemporaryRedirect {
            // A temporary redirect may lead to another picture next time.
            self = .allowed(Freshness(received: now, lifetime: 0))
        } else {
            let lifetime = directives.maxAge ?? Self.lifetimeWithoutMaxAge(of: response, now: now, earlier: earlier)
            let age = response.seconds(in: .age) ?? 0
            self = .allowed(Freshness(received: now, lifetime: max(0, lifetime - age)))
        }
    }

    private static func lifetimeWithoutMaxAge(of response: Response, now: Seconds, earlier: Caching) -> Seconds {
        if response.headers[.expires] != nil {
            // A date that cannot be read means that it has expired.
            return response.secondsUntil(.expires, now: now) ?? 0
        }
        if case .allowed(let freshness) = earlier { return freshness.lifetime }
        guard let lastChange = response.date(in: .lastModified) else { return 0 }
        let sent = response.date(in: .date) ?? now
        return min(longestGuess, (sent - lastChange) / guessDivisor)
    }
}

/// The words of `Cache-Control`, or else of the older `Pragma`.
private struct Directives {
    private let words: [String]

    init(of response: Response) {
        let text = response.headers[.cacheControl] ?? response.headers[.pragma] ?? ""
        words = text.lowercased().split(separator: ",").map(\.trimmed)
    }

    func contains(_ word: String) -> Bool {
        words.contains(word)
    }

    /// A value that cannot be read counts as no time at all.
    var maxAge: Seconds? {
        let prefix = "max-age="
        guard let word = words.first(where: { $0.hasPrefix(prefix) }) else { return nil }
        let value = word.dropFirst(prefix.count).filter { $0 != "\"" }
        guard let seconds = Seconds(value), seconds.isFinite else { return 0 }
        return seconds
    }
}
