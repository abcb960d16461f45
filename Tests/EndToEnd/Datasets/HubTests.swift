import Demo
import Harness
import Platform
import Support
import Testing

@testable import Fixtures

/// Against a stand-in for the Hub, as its client library describes it: `tree` lists a file a page, and `resolve`
/// redirects to another host.
struct HubTests {
    static let token = "hf_secret"

    let hub: TestSite
    let cdn: TestSite
    /// An address with another signature has run out.
    let signature = Locked(0)
    let signaturesWorkOnce = Locked(false)

    init() throws {
        let files = [
            "README.md": Array("Hello".utf8),
            "data/train 0.parquet": try Files.read(dataset("pictures-pyarrow.parquet")),
            "data/train 1.tar": try Files.read(dataset("webdataset.tar")), "test/9.png": TestSite.picture(9),
        ].sorted { $0.key < $1.key }
        cdn = try TestSite { [signature, signaturesWorkOnce] visit in
            guard visit.path.hasSuffix("?\(signature.current)") else { return Reply(403) }
            if signaturesWorkOnce.current { signature.withLock { $0 += 1 } }
            return Reply.file(files[TestSite.number(of: visit)].value, tag: "1", for: visit)
        }
        hub = try TestSite { [signature, server = cdn.server] visit in
            guard visit.headers["authorization"] == "Bearer " + Self.token else { return Reply(401) }
            let form =
                /(?:\/api)?\/datasets\/o\/n\/(\w+)\/(?:main|refs%2Fconvert%2Fparquet)\/?([^?]*)(?:\?recursive=true&?(\d*))?/
            guard let (_, verb, escaped, cursor) = visit.path.wholeMatch(of: form)?.output else {
                return Reply(404, headers: ["X-Error-Code": "RevisionNotFound"])
            }
            let path = FakeBucket.decode(escaped)
            if verb == "resolve" {
                guard let number = files.firstIndex(where: { $0.key == path }) else { return Reply(404) }
                return Reply(302, headers: ["Location": server.url("/\(number)?\(signature.current)")])
            }
            let skipped = Int(cursor ?? "") ?? 0
            let names = files.map(\.key).filter { path.isEmpty || $0.hasPrefix(path + "/") }.dropFirst(skipped)
            guard let name = names.first else { return Reply(404) }
            let next = "http://\(visit.headers["host"] ?? "")\(visit.path.prefix { $0 != "&" })&\(skipped + 1)"
            let json = #"[{"type":"directory","path":"x.png"},{"type":"file","path":"\#(name)"}]"#
            return Reply(headers: ["Link": names.count > 1 ? "<\(next)>; rel=\"next\"" : ""], body: Array(json.utf8))
        }
    }

    var variables: [String: String] { ["HF_ENDPOINT": hub.server.url(""), "HF_TOKEN": Self.token] }

    @Test(arguments: [
        ("o/n", Array(1...40) + [1, 2, 3, 9]), ("o/n/data", Array(1...40) + [1, 2, 3]), ("o/n/data/*.tar", [1, 2, 3]),
        ("o/n@~parquet/data/train 1.tar", [1, 2, 3]), ("o/n@refs/convert/parquet/test", [9]),
    ])
    func aDatasetIsOneListAndItsTokenStaysWithTheHub(address: String, pictures: [Int]) throws {
        #expect(try hub.workspace.pictures(in: "hf://datasets/" + address, environment: variables) == pictures)
        #expect(cdn.server.visits.allSatisfy { $0.headers["authorization"] == nil })
    }

    @Test func aFileIsResolvedOnceAndWithoutARange() throws {
        _ = try hub.workspace.names(in: "hf://datasets/o/n/data/train 1.tar", environment: variables)
        #expect(hub.server.visits.map { $0.headers["range"] } == [nil])
        #expect(cdn.server.visits.count > 1)
    }

    @Test func anAddressThatHasRunOutIsResolvedAgain() throws {
        signaturesWorkOnce.withLock { $0 = true }
        let names = try hub.workspace.names(in: "hf://datasets/o/n/data/train 1.tar", environment: variables)
        #expect(names == ["row 1.", "row 2.", "row 3."])
        #expect(hub.server.visits.count > 1)
    }

    @Test func theTokenMayBeInTheFileThatLoggingInWrites() throws {
        try hub.workspace.write(".cache/huggingface/token", lines: [Self.token])
        let names = try hub.workspace.names(
            in: "hf://datasets/o/n/test", environment: ["HF_ENDPOINT": hub.server.url("")])
        #expect(names == ["9.png"])
    }

    @Test(arguments: [
        ("o/n", "", "needs HF_TOKEN"), ("o/n@v2", token, "no such revision"), ("o", token, "not of the form"),
    ])
    func aRefusalSaysWhatToDo(address: String, token: String, words: String) throws {
        let settings = variables.merging(["HF_TOKEN": token]) { _, own in own }
        #expect(
            try hub.workspace.inview(["list", "hf://datasets/" + address], environment: settings).errors.contains(words)
        )
    }
}
