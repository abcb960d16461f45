import Support

struct Redirect: Equatable {
    let target: String
    let isTemporary: Bool
}

/// The way that a request has come through redirects.
package struct Route: Equatable, Sendable {
    private static let redirectLimit: Int = 10

    package private(set) var address: WebAddress
    package private(set) var hasTemporaryRedirect: Bool = false
    private let firstAddress: WebAddress
    private var hasLeftFirstHost: Bool = false
    private var redirectCount: Int = 0

    package init(_ address: WebAddress) {
        self.address = address
        firstAddress = address
    }

    mutating func follow(_ redirect: Redirect) throws {
        guard redirectCount < Self.redirectLimit else {
            throw Failure("a redirect loop, or over the limit of \(Self.redirectLimit) redirects")
        }
        guard let next = address.resolving(redirect.target) else {
            throw Failure("redirected to an address that is not http(s)")
        }
        if !PrivateHeaders.maySee(next, whatWasSentTo: address) { hasLeftFirstHost = true }
        if redirect.isTemporary { hasTemporaryRedirect = true }
        redirectCount += 1
        address = next
    }

    /// Those that the first address may see, until a redirect leaves its host.
    func lines(of privateHeaders: PrivateHeaders) -> [String] {
        hasLeftFirstHost ? [] : privateHeaders.lines(for: firstAddress)
    }
}
