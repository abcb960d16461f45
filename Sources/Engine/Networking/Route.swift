import Support

struct Redirect: Equatable {
    let target: String
    let isTemporary: Bool
}

/// The way that a request has come through redirects, and what it carries along. Nothing of that outlives the route.
package struct Route: Equatable, Sendable {
    private static let redirectLimit: Int = 10

    package private(set) var address: WebAddress
    package private(set) var hasTemporaryRedirect: Bool = false
    private var firstAddress: WebAddress
    package private(set) var hasLeftFirstHost: Bool = false
    private var redirectCount: Int = 0
    /// The `user:password` for the present address. It is kept apart, because a list's rows start from that address.
    private var login: String?
    /// By `WebAddress.unusualPort`. The rules for cookies ignore ports, but another port is often another's server.
    private var cookiesByPort: [String?: [Cookie]] = [:]

    package init(_ address: WebAddress) {
        self.address = address
        firstAddress = address
        login = address.login
    }

    package var wasRedirected: Bool { redirectCount > 0 }

    /// Those that the redirects have set. libcurl picks the ones that the present address may see.
    var cookies: [Cookie] { cookiesByPort[address.unusualPort] ?? [] }

    var textToSend: String { address.textToSend(login: login) }

    mutating func follow(_ redirect: Redirect, keeping cookies: [Cookie] = []) throws {
        guard redirectCount < Self.redirectLimit else {
            throw Failure("a redirect loop, or over the limit of \(Self.redirectLimit) redirects")
        }
        guard let next = address.resolvingOverHTTP(redirect.target)?.withoutDotSegments else {
            throw Failure("redirected to an address that is not http(s)")
        }
        if !PrivateHeaders.maySee(next, whatWasSentTo: address) {
            hasLeftFirstHost = true
            login = nil
        }
        if let ownLogin = next.login { login = ownLogin }
        cookiesByPort[address.unusualPort] = cookies
        if redirect.isTemporary { hasTemporaryRedirect = true }
        redirectCount += 1
        address = next
    }

    /// Starts again in the region that a bucket has named. False if it has been asked there already.
    mutating func relocate(to region: String) -> Bool {
        guard redirectCount < Self.redirectLimit, let old = service else { return false }
        guard let moved = BucketPath.relocate(old, to: region), let next = try? WebAddress(moved) else { return false }
        redirectCount += 1
        firstAddress = next
        address = next
        return true
    }

    /// That of the first address, until a redirect leaves its host.
    var service: Service? { hasLeftFirstHost ? nil : firstAddress.service }

    /// Those that the first address may see, until a redirect leaves its host.
    func lines(of privateHeaders: PrivateHeaders) -> [String] {
        hasLeftFirstHost ? [] : privateHeaders.lines(for: firstAddress) + (service?.headerLines ?? [])
    }
}
