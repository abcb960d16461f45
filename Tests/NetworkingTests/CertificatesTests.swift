import Testing

@testable import Networking

struct CertificatesTests {
    func certificates(chosen: String? = nil, _ environment: [String: String]) -> Certificates {
        Certificates(chosenFile: chosen) { environment[$0] }
    }

    @Test func theFlagComesFirstAndThenCurlsOwnVariable() {
        let both = ["CURL_CA_BUNDLE": "curl.pem", "SSL_CERT_FILE": "ssl.pem"]
        #expect(certificates(chosen: "flag.pem", both).file == "flag.pem")
        #expect(certificates(both).file == "curl.pem")
        #expect(certificates(["SSL_CERT_FILE": "ssl.pem"]).file == "ssl.pem")
    }

    @Test func onlyTheFlagEndsTheTrustInTheSystemsFolder() {
        #expect(certificates(["SSL_CERT_FILE": "ssl.pem"]).folder == .libcurlsOwn)
        #expect(certificates(["SSL_CERT_DIR": "mine"]).folder == .at("mine"))
        #expect(certificates(chosen: "flag.pem", ["SSL_CERT_DIR": "mine"]).folder == .unused)
    }
}
