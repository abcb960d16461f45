import Foundation
import Harness
import Networking
import Platform
import Support
import Testing

@testable import Bytes

struct CacheEntryTests {
    static let url = "http://127.0.0.1:37689/a.gif"
    static let digest = "ae508c2797e6773d49863c42388c219d"
    static let date = "Mon, 01 Jan 2024 00:00:00 GMT"
    static let freshness = Freshness(received: 1798203278.4458714, lifetime: 600)
    static let gif: [UInt8] = [
        0x47, 0x49, 0x46, 0x38, 0x39, 0x61, 1, 0, 1, 0, 0x80, 0, 0, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0x21, 0xF9, 4, 1, 0, 0,
        0, 0, 0x2C, 0, 0, 0, 0, 1, 0, 1, 0, 0, 2, 1, 0x44, 0, 0x3B,
    ]

    /// As an earlier release wrote it, in a file named `digest`.
    static var releasedEntry: [UInt8] {
        var file = Array("inview-cache 1\n".utf8)
        file += [0x82, 0xFB, 0x83, 0xC6]
        file += "whole\tranges\t42\t1798203278.4458714\t600.0\t\"v1\"\t\(date)\t\(digest)\n".utf8
        return file + gif
    }

    static func entry(_ text: String) -> [UInt8] {
        let rest = Array(text.utf8)
        return Array("inview-cache 1\n".utf8) + CacheEntry.checksum([rest[...]]) + rest
    }

    @Test func aReleasedEntryIsStillRead() throws {
        let payload = try #require(CacheEntry.payload(in: Self.releasedEntry, now: 1_798_203_300))
        let validators = Validators(
            entityTag: "\"v1\"", lastModified: Self.date, allowsRanges: true, origin: Self.digest)
        #expect(payload.bytes == Self.gif)
        #expect(payload.isWhole)
        #expect(payload.validators == validators)
        #expect(payload.caching == .allowed(Self.freshness))
        #expect(!payload.isStale)
    }

    @Test func anEntryIsWrittenByteForByteAsReleased() throws {
        var server = try Replies()
        server.route = Route(try WebAddress(Self.url))
        var payload = Payload(whole: Self.gif)
        payload.validators = Validators(of: server.response(200, [.entityTag: "\"v1\"", .lastModified: Self.date]))
        payload.caching = .allowed(Self.freshness)
        let workspace = try Workspace()
        let settings = CacheSettings(folder: CacheFolder(path: workspace.path("cache")), size: 1000)
        let cache = DiskCache(settings, privateHeaders: PrivateHeaders())
        cache.write(payload, for: Self.url)
        let path = workspace.path("cache/" + Self.digest)
        try waitUntil("it is written") { Files.exists(path) }
        cache.finishWriting()
        #expect(try Files.read(path) == Self.releasedEntry)
    }

    @Test func factsThatAreNotKnownAreEmpty() throws {
        let head = CacheEntry.head(of: Payload(), freshness: Freshness(received: 1, lifetime: 2))
        #expect(head == Self.entry("part\t\t\t1.0\t2.0\t\t\t\n"))
        let payload = try #require(CacheEntry.payload(in: head))
        #expect(payload.validators == Validators())
        #expect(payload.total == nil)
    }

    @Test func anEntryPastItsLifetimeIsStale() throws {
        #expect(try #require(CacheEntry.payload(in: Self.releasedEntry, now: 1_798_204_000)).isStale)
    }

    @Test func damageAnywhereIsNoticed() {
        for index in Self.releasedEntry.indices {
            var file = Self.releasedEntry
            file[index] ^= 1
            #expect(CacheEntry.payload(in: file) == nil)
            #expect(CacheEntry.payload(in: Array(Self.releasedEntry.prefix(index))) == nil)
        }
    }

    @Test(arguments: [
        "whole\t\t3\t1\t2\t\t\t\nab", "part\t\t-1\t1\t2\t\t\t\n", "part\t\t200000001\t1\t2\t\t\t\n",
        "part\t\t\t1\t-2\t\t\t\n", "part\t\t\t1\t2\t\t\n",
    ])
    func factsThatMakeNoSenseAreRefused(text: String) {
        #expect(CacheEntry.payload(in: Self.entry(text)) == nil)
    }
}

struct CacheFolderTests {
    @Test func trimmingKeepsOnlyTheNewestThatFit() throws {
        let workspace = try Workspace()
        let sizes: KeyValuePairs = ["oldest": 1, "old": 50, "new": 30, "newest": 30]
        for (index, file) in sizes.enumerated() {
            let path = try workspace.write("cache/" + file.key, repeatElement(0, count: file.value))
            let used = Date(timeIntervalSince1970: Seconds(1000 + index))
            try FileManager.default.setAttributes([.modificationDate: used], ofItemAtPath: path)
        }
        let folder = CacheFolder(path: workspace.path("cache"))
        #expect(folder.trim(to: 100) == 60)
        #expect(folder.entries().map(\.name).sorted() == ["new", "newest"])
        #expect(try folder.clear() == 2)
        #expect(folder.entries().isEmpty)
    }
}
