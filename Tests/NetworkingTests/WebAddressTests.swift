import Support
import Testing

@testable import Networking

struct WebAddressTests {
    @Test func anAddressKnowsItsHostAndPort() throws {
        let address = try WebAddress("HTTPS://Photos.Test:8443/a.png")
        #expect(address.isSecure)
        #expect(address.host == "photos.test")
        #expect(address.authority == "photos.test:8443")
    }

    @Test(arguments: ["http://a.test:80/", "https://a.test:443/", "http://user:word@a.test/"])
    func theAuthorityLeavesOutTheUsualPortAndTheUser(text: String) throws {
        #expect(try WebAddress(text).authority == "a.test")
    }

    @Test func spacesAndLettersAreEscapedOnceAndNothingElseIs() throws {
        let address = try WebAddress("http://a.test/é b%20c\u{7F}?s=a%2Fb+c")
        #expect(address.text == "http://a.test/%C3%A9%20b%20c%7F?s=a%2Fb+c")
    }

    @Test func lettersInTheHostAreNotEscaped() throws {
        #expect(try WebAddress("http://bücher.test/ü").text == "http://bücher.test/%C3%BC")
    }

    @Test(arguments: [
        ("BÜCHER.test:81", "xn--bcher-kva.test:81"), ("faß.test", "xn--fa-hia.test"), ("☃.test", "xn--n3h.test"),
        ("b%C3%BCcher.test", "xn--bcher-kva.test"), ("例え。テスト", "xn--r8jz45g.xn--zckzah"),
    ])
    func anInternationalNameIsSentAsDNSKnowsIt(name: String, sent: String) throws {
        #expect(Route(try WebAddress("http://\(name)/a/../b")).textToSend == "http://\(sent)/a/../b")
    }

    @Test func whatIsNoWebAddressIsRefusedWithTheReason() {
        #expect(throws: Failure("not an http(s) address")) { try WebAddress("ftp://a.test/") }
        #expect(throws: Failure("not a valid address")) { try WebAddress("http://a.test:port/") }
    }

    @Test(arguments: [
        ("c.png", "https://a.test/b/c.png"), ("../c d.png", "https://a.test/c%20d.png"),
        ("/c.png", "https://a.test/c.png"), ("//other.test/c", "https://other.test/c"),
        ("http://other.test/c", "http://other.test/c"),
    ])
    func aReferenceStartsFromTheAddress(reference: String, expected: String) throws {
        #expect(try WebAddress("https://a.test/b/list").resolving(reference)?.text == expected)
    }

    @Test(arguments: ["file:///a.png", "ftp://a.test/a.png", "data:,a"])
    func aReferenceNeverLeadsOffTheWeb(reference: String) throws {
        #expect(try WebAddress("https://a.test/").resolving(reference) == nil)
    }

    @Test func aSchemeStartsWithALetterAndEndsAtAColon() {
        #expect(WebAddress.scheme(of: "Git+SSH://a") == "git+ssh")
        #expect(WebAddress.scheme(of: "12:30.png") == nil)
        #expect(WebAddress.scheme(of: "a/b:c") == nil)
    }
}
