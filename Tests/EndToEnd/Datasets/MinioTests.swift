import Harness
import Platform
import Testing

@testable import Fixtures

/// Against a real server. `make test-minio` runs it.
@Suite(.enabled(if: System.variable("INVIEW_MINIO") != nil))
struct MinioTests {
    @Test func picturesAndShardsAreListedAndReadWithSignedRequests() throws {
        let workspace = try Workspace()
        let minio = try Minio(
            program: #require(System.variable("INVIEW_MINIO")), in: workspace, user: FakeBucket.keyID,
            password: FakeBucket.secret)
        var objects = try BucketTests.objects()
        // A page of a listing has a thousand.
        for number in 1000...2100 { objects["many/\(number).png"] = TestSite.picture(1) }
        try minio.upload(objects, toBucket: "pets")

        var variables = [
            "AWS_ENDPOINT_URL": minio.address, "AWS_ACCESS_KEY_ID": FakeBucket.keyID,
            "AWS_SECRET_ACCESS_KEY": FakeBucket.secret,
        ]
        #expect(try workspace.pictures(in: "s3://pets/odd keys", environment: variables) == Array(1...6))
        #expect(try workspace.pictures(in: "s3://pets/shards/", environment: variables) == Array(1...40) + [1, 2, 3])
        #expect(try workspace.names(in: "s3://pets/many", environment: variables) == (1000...2100).map { "\($0).png" })
        variables["AWS_SECRET_ACCESS_KEY"] = "wrong"
        #expect(try workspace.inview(["list", "s3://pets/"], environment: variables).errors.contains("check the keys"))
    }
}
