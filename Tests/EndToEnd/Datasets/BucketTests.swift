import Demo
import Harness
import Platform
import Testing

@testable import Fixtures

struct BucketTests {
    /// In the order of a listing.
    static let keys = ["a b.png", "b+c.png", "c(1)=&,.png", "d%20~.png", "e#?.png", "é猫.png"]
    static let secrets = [
        "AWS_ACCESS_KEY_ID": FakeBucket.keyID, "AWS_SECRET_ACCESS_KEY": FakeBucket.secret,
        "AWS_SESSION_TOKEN": FakeBucket.token,
    ]

    static func objects() throws -> [String: [UInt8]] {
        var objects = Dictionary(uniqueKeysWithValues: zip(keys, 1...).map { ("odd keys/\($0)", TestSite.picture($1)) })
        objects["shards/0.parquet"] = try Files.read(dataset("pictures-polars.parquet"))
        objects["shards/1.tar"] = try Files.read(dataset("webdataset.tar"))
        objects["shards/README.md"] = Array("Hello".utf8)
        return objects
    }

    func site(region: String = "us-east-1", isPublic: Bool = false) throws -> TestSite {
        let bucket = FakeBucket(objects: try Self.objects(), region: region, isPublic: isPublic)
        return try TestSite { bucket.reply(to: $0) }
    }

    func variables(for site: TestSite, _ more: [String: String] = secrets) -> [String: String] {
        more.merging(["AWS_ENDPOINT_URL": site.server.url("")]) { own, _ in own }
    }

    @Test(arguments: ["s3://pets/odd keys/", "s3://pets/odd keys", "s3://pets/odd", "s3://pets/*.png"])
    func everyPageIsListedAndEveryKeySigned(address: String) throws {
        let site = try site()
        #expect(try site.workspace.pictures(in: address, environment: variables(for: site)) == Array(1...6))
        #expect(site.server.visits.allSatisfy { $0.headers["x-amz-security-token"] == FakeBucket.token })
    }

    @Test func shardsUnderAPrefixAreOneListInTheBucketsOwnRegion() throws {
        let site = try site(region: "eu-west-2")
        let pictures = try site.workspace.pictures(in: "s3://pets/shards/", environment: variables(for: site))
        #expect(pictures == Array(1...40) + [1, 2, 3])
    }

    @Test func withoutKeysNothingIsSigned() throws {
        let site = try site(isPublic: true)
        #expect(
            try site.workspace.pictures(in: "s3://pets/odd", environment: variables(for: site, [:])) == Array(1...6))
        #expect(site.server.visits.allSatisfy { $0.headers["authorization"] == nil })
    }

    @Test func aProfileGivesTheKeys() throws {
        let site = try site()
        let own = ["aws_access_key_id = \(FakeBucket.keyID)", "aws_secret_access_key=\(FakeBucket.secret)"]
        try site.workspace.write(".aws/credentials", lines: ["[default]", "; none", "[work]"] + own)
        let names = try site.workspace.names(
            in: "s3://pets/odd keys/", environment: variables(for: site, ["AWS_PROFILE": "work"]))
        #expect(names == Self.keys)
    }

    @Test(arguments: [
        ([:], "there are no keys"),
        (["AWS_ACCESS_KEY_ID": "AKIDTEST", "AWS_SECRET_ACCESS_KEY": "wrong"], "check the keys"),
        (["AWS_ACCESS_KEY_ID": "AKIDTEST"], "go together"), (["AWS_PROFILE": "x"], "no AWS profile called x"),
    ])
    func aRefusalSaysWhatToDo(settings: [String: String], words: String) throws {
        let site = try site()
        let run = try site.workspace.inview(["list", "s3://pets/"], environment: variables(for: site, settings))
        #expect(run.errors.contains(words))
        #expect(run.status == 1)
    }

    @Test func secretsFollowNoRedirectToAnotherHost() throws {
        let other = try TestSite()
        let elsewhere = other.url(1)
        let site = try TestSite { _ in Reply(307, headers: ["Location": elsewhere]) }
        #expect(try site.workspace.pictures(in: "s3://pets/1.png", environment: variables(for: site)) == [1])
        let names = other.server.visits.flatMap(\.headers.keys)
        #expect(names.filter { $0 == "authorization" || $0.hasPrefix("x-amz") } == [])
    }

    @Test func noSecretIsWrittenDown() throws {
        let site = try site()
        let workspace = site.workspace
        let session = try site.browse(
            "s3://pets/odd", "s3://pets/missing.png", "--marks", workspace.path("marks"), "--trace",
            workspace.path("trace"), environment: variables(for: site))
        try session.wait(for: "● odd keys/é猫.png", "✗ missing.png")
        try session.press("a")
        #expect(try session.quit().output.hasPrefix("s3://pets/odd keys/a b.png\n"))
        func files(with text: String) throws -> [String] {
            try workspace.run(["grep", "-rlF", text, workspace.folder]).lines
        }
        #expect(try files(with: "s3://pets").contains(workspace.path("marks")))
        #expect(try Self.secrets.values.flatMap(files) == [])
    }
}
