import Bytes
import Catalog
import Containers
import Fuzzing
import Harness
import Platform
import Support
import Testing

@testable import Fixtures

/// Against what `zip` and `tar` write.
struct ArchiveTests {
    static let longName = String(repeating: "long/", count: 25) + "é #1?.bin"
    static let commands = [
        "zip -qr a.zip in && mv a.zip a", "zip -qr0 a.zip in && mv a.zip a", "zip -qr -fz a.zip in && mv a.zip a",
        "zip -qr -Z bzip2 a.zip in && mv a.zip a", "zip -qr - in | cat > a", "tar --format=gnu -cf a in",
        "tar --format=pax -cf a ./in", "tar --format=ustar -cf a in", "tar -czf a in", "tar -cJf a in", "tar -cjf a in",
        "tar --zstd -cf a in",
    ]

    let workspace: Workspace
    let files: [String: [UInt8]]

    init() throws {
        workspace = try Workspace()
        var random = SeededRandom(seed: 1)
        let sizes = ["in/empty": 0, "in/block": 512, "in/odd": 1001, "in/" + Self.longName: 3000]
        files = sizes.sorted(by: <).reduce(into: [:]) { files, file in
            files[file.key] = (0..<file.value).map { _ in UInt8(random.below(16)) }
        }
        for (name, bytes) in files { try workspace.write(name, bytes) }
    }

    func pack(_ command: String) throws -> [UInt8] {
        try workspace.shell(command)
        return try Files.read(workspace.path("a"))
    }

    /// The members that could be read by their addresses, and what went wrong.
    func read(_ bytes: [UInt8]) -> (files: [String: [UInt8]], failure: String) {
        var found: [String: [UInt8]] = [:]
        let reading = Reading {}
        let reason = failure {
            guard let container = try MemoryFile(bytes, pieceSize: 100).container(),
                case .archive(let archive) = container
            else { throw Failure("no archive") }
            while let member = try archive.member(number: found.count, for: reading) {
                let flow = try container.open(InnerAddress(container: "/a", part: member.part), for: reading).flow
                let key = member.name + (found[member.name] == nil ? "" : " again")
                found[key] = try flow.readToEnd(limit: .max, refusal: Failure("too large"), for: reading)
            }
            return ()
        }
        return (found, reason)
    }

    @Test(arguments: commands) func everyMemberComesOutAsItWentIn(command: String) throws {
        let result = read(try pack(command))
        #expect(result.failure == "")
        #expect(result.files == files)
    }

    @Test(arguments: ["zip -qr a.zip in && mv a.zip a", "tar -b1 -cf a in", "tar -b1 -czf a in"])
    func anArchiveThatIsCutOffSaysSoAndGivesOnlyWholeMembers(command: String) throws {
        let bytes = try pack(command)
        var mostFound = 0
        let endOfContent = try #require(bytes.lastIndex { $0 != 0 })
        for count in stride(from: 512, to: endOfContent, by: 64) {
            let result = read(Array(bytes.prefix(count)))
            #expect(result.failure.contains("cut off"))
            #expect(result.files.allSatisfy { files[$0.key] == $0.value })
            mostFound = max(mostFound, result.files.count)
        }
        #expect(mostFound > 0)
    }

    @Test func aChangedByteInAZipIsNoticed() throws {
        var bytes = try pack("zip -q0 a.zip in/odd && mv a.zip a")
        bytes[500] ^= 1
        #expect(read(bytes).failure == "the member is damaged")
    }

    @Test func twoMembersOfOneNameHaveAnAddressEach() throws {
        let bytes = try pack("echo 1 > x; tar -cf a x; echo 2 > x; tar -rf a x")
        #expect(read(bytes).files.mapValues(String.init(utf8:)) == ["x": "1\n", "x again": "2\n"])
    }

    @Test func aHardLinkIsItsOriginal() throws {
        let bytes = try pack("echo 0 > x; tar -cf a x; echo 1 > x; ln x y; tar -rf a ././x y")
        #expect(read(bytes).files.mapValues(String.init(utf8:)) == ["x": "0\n", "x again": "1\n", "y": "1\n"])
    }

    @Test func aSymbolicLinkIsNotFollowed() throws {
        #expect(read(try pack("ln -s in/odd x; tar -cf a x")).failure == "a link to in/odd, not a file")
    }
}
