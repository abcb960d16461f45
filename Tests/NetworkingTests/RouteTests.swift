import Support
import Testing

@testable import Networking

struct RouteTests {
    static func route(from start: String, through targets: String...) throws -> Route {
        var route = Route(try WebAddress(start))
        for target in targets {
            try route.follow(Redirect(target: target, isTemporary: false))
        }
        return route
    }

    static func secret(for hosts: String...) -> PrivateHeaders {
        var headers = PrivateHeaders()
        headers.lines = ["Key: sesame"]
        headers.hosts = hosts
        return headers
    }

    @Test func tenRedirectsAreFollowedAndNoMore() throws {
        var route = try Self.route(from: "http://a.test/")
        let redirect = Redirect(target: "/again", isTemporary: false)
        for _ in 1...10 { try route.follow(redirect) }
        #expect(throws: Failure("a redirect loop, or over the limit of 10 redirects")) { try route.follow(redirect) }
    }

    @Test func aRedirectCannotLeadToAFile() {
        #expect(throws: Failure("redirected to an address that is not http(s)")) {
            try Self.route(from: "http://a.test/", through: "file:///nowhere.png")
        }
    }

    @Test func oneTemporaryRedirectMakesTheWholeRouteTemporary() throws {
        var route = try Self.route(from: "http://a.test/", through: "/a")
        #expect(!route.hasTemporaryRedirect)
        try route.follow(Redirect(target: "/b", isTemporary: true))
        try route.follow(Redirect(target: "/c", isTemporary: false))
        #expect(route.hasTemporaryRedirect)
    }

    @Test(arguments: ["/b", "https://a.test/b"]) func aSecretFollowsARedirectOnTheSameHost(target: String) throws {
        let route = try Self.route(from: "http://a.test/", through: target)
        #expect(route.lines(of: Self.secret(for: "a.test")) == ["Key: sesame"])
    }

    @Test(arguments: ["https://b.test/", "https://a.test:8443/", "http://a.test/"])
    func aSecretNeverFollowsARedirectElsewhere(target: String) throws {
        let route = try Self.route(from: "https://a.test/", through: target)
        #expect(route.lines(of: Self.secret(for: "*")) == [])
    }

    @Test(arguments: [
        ("/b", "https://u:p%40@a.test/b"), ("https://A.test:443/b", "https://u:p%40@a.test/b"),
        ("//a.test/b?c=@", "https://u:p%40@a.test/b?c=@"), ("https://v:q@a.test/b", "https://v:q@a.test/b"),
        ("https://b.test/", "https://b.test/"), ("https://a.test:8443/", "https://a.test:8443/"),
        ("http://a.test/", "http://a.test/"),
    ])
    func aPasswordFollowsARedirectOnlyOnTheSameHost(target: String, sent: String) throws {
        #expect(try Self.route(from: "https://u:p%40@a.test/", through: target).textToSend == sent)
    }

    @Test func aPasswordStaysBehindWhenARedirectComesBack() throws {
        let route = try Self.route(from: "https://u:p@a.test/", through: "https://b.test/", "https://a.test/")
        #expect(route.textToSend == "https://a.test/")
    }

    @Test func aPasswordThatIsCarriedAlongIsNoPartOfTheAddress() throws {
        let route = try Self.route(from: "http://u:p@bücher.test/", through: "http://xn--bcher-kva.test/list")
        #expect(route.textToSend == "http://u:p@xn--bcher-kva.test/list")
        #expect(route.address.text == "http://xn--bcher-kva.test/list")
    }

    @Test func aSecretStaysBehindWhenARedirectComesBack() throws {
        let route = try Self.route(from: "https://a.test/", through: "https://b.test/", "https://a.test/")
        #expect(route.lines(of: Self.secret(for: "*")) == [])
    }

    @Test(arguments: [("A.test", true), ("a.test:81", true), ("*", true), ("a.test:82", false), ("test", false)])
    func aSecretGoesOnlyToAHostThatIsNamed(name: String, isSent: Bool) throws {
        let lines = Self.secret(for: name).lines(for: try WebAddress("http://a.test:81/"))
        #expect(lines == (isSent ? ["Key: sesame"] : []))
    }

    @Test func aSecretGoesToTheListsOwnHostButNotDownToHTTP() throws {
        var headers = Self.secret()
        headers.origins = [try WebAddress("https://a.test/list")]
        #expect(headers.lines(for: try WebAddress("https://a.test/1.png")) == ["Key: sesame"])
        #expect(headers.lines(for: try WebAddress("http://a.test/1.png")) == [])
    }

    @Test(arguments: ["http://a.test/x/../ok", "//a.test/./ok", "/x/y/../../ok", "http://a.test/../ok"])
    func theDotsInARedirectAreWorkedOut(target: String) throws {
        let route = try Self.route(from: "http://a.test/", through: target + "?sig=%2F/../a")
        #expect(route.textToSend == "http://a.test/ok?sig=%2F/../a")
    }

    @Test func dotsThatAreNoStepOfARedirectStay() throws {
        #expect(try Self.route(from: "http://a.test/x/../ok").textToSend == "http://a.test/x/../ok")
        let hidden = "http://a.test/.a/..b%2Fc"
        #expect(try Self.route(from: "http://a.test/", through: hidden).textToSend == hidden)
    }
}
