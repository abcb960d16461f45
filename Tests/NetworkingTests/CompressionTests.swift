import Demo
import Foundation
import Support
import Testing

@testable import Networking

struct CompressionTests {
    /// `text`, as the gzip, brotli and zstd commands and zlib pack it.
    struct Sample {
        let header: String
        let body: [UInt8]

        init(_ header: String, _ base64: String) {
            self.header = header
            body = Array(Data(base64Encoded: base64) ?? Data())
        }
    }

    static let text = String(repeating: "one two three four five six seven eight nine ten ", count: 3)
    static let samples = [
        Sample("gzip", "H4sIAAAAAAACA7XLwQ0AIAgEwVauuVP4QCKIlq8W4XOTWTcilyNlkGg+B5oWEboRLBqoXRKmD97078MBIkoSdJMAAAA="),
        Sample(
            "X-GZip", "H4sIAAAAAAACA7XLwQ0AIAgEwVauuVP4QCKIlq8W4XOTWTcilyNlkGg+B5oWEboRLBqoXRKmD97078MBIkoSdJMAAAA="),
        Sample("deflate", "eJy1y8ENACAIBMFWrrlT+EAiiJavFuFzk1k3IpcjZZBoPgeaFhG6ESwaqF0Spg/e9O/DAYhZNXQ="),
        Sample("deflate", "tcvBDQAgCATBVq65U/hAIoiWrxbhc5NZNyKXI2WQaD4HmhYRuhEsGqhdEqYP3vTvwwE="),
        Sample("BR", "H5IA4J0JdqwTzlZ2CssykLekm3NrNxA7vFmWdgcbcKKBcaQBTi5nLFXayRvEMcnCPQNQz4tQBQ=="),
        Sample(
            "zstd", "KLUv/QRYzQEAFANvbmUgdHdvIHRocmVlIGZvdXIgZml2ZSBzaXggc2V2ZW4gZWlnaHQgbmluZSB0ZW4gAQDxdFJQA+bcVA=="),
        Sample(
            "aws-chunked,gzip",
            "H4sIAAAAAAACA7XLwQ0AIAgEwVauuVP4QCKIlq8W4XOTWTcilyNlkGg+B5oWEboRLBqoXRKmD97078MBIkoSdJMAAAA="),
        Sample(
            "gzip, identity, br",
            "jyGAH4sIAAAAAAACA7XLwQ0AIAgEwVauuVP4QCKIlq8W4XOTWTcilyNlkGg+B5oWEboRLBqoXRKmD97078MBIkoSdJMAAAAD"),
    ]

    func receive(_ body: [UInt8], labelled header: String) throws -> Recording {
        let server = try LoopbackServer { _ in Reply(headers: ["Content-Encoding": header], body: body) }
        let transport = Transport.direct()
        defer { transport.stop() }
        let recording = try Recording(server.url("/"), on: transport)
        try withExtendedLifetime(server) { try recording.waitForEnd() }
        return recording
    }

    @Test(arguments: samples) func aCompressedBodyIsUnpacked(sample: Sample) throws {
        let recording = try receive(sample.body, labelled: sample.header)
        #expect(recording.failure == nil)
        #expect(recording.body == Self.text)
    }

    @Test(arguments: samples) func aBodyIsCompleteOnlyWithItsLastByte(sample: Sample) throws {
        let unpacker = try BodyUnpacker(Compression.named(in: sample.header))
        var file: [UInt8] = []
        for byte in sample.body {
            #expect(!unpacker.isComplete)
            try unpacker.unpack([byte]) { file += $0 }
        }
        #expect(unpacker.isComplete)
        #expect(String(utf8: file) == Self.text)
    }

    @Test(arguments: samples) func halfABodyIsCutOffThoughItsLengthIsHonest(sample: Sample) throws {
        let half = Array(sample.body.prefix(sample.body.count / 2))
        #expect(try receive(half, labelled: sample.header).failure?.reason == Failure("the reply was cut off"))
    }

    @Test(arguments: [samples[0], samples[5]]) func severalStreamsInARowAreAllUnpacked(sample: Sample) throws {
        #expect(try receive(sample.body + sample.body, labelled: sample.header).body == Self.text + Self.text)
    }

    @Test(arguments: ["UTF-8", "binary", "aws-chunked", "None", "identity, 7bit", ","])
    func aWordThatIsNoCompressionChangesNothing(header: String) throws {
        let recording = try receive(Array("hello".utf8), labelled: header)
        #expect(recording.failure == nil)
        #expect(recording.body == "hello")
        #expect(recording.responses.first?.length == 5)
    }

    @Test(arguments: ["gzip", "zstd"]) func damageIsNamed(header: String) throws {
        let recording = try receive(Array(Self.text.utf8), labelled: header)
        #expect(recording.failure?.reason == Failure("the reply's \(header) data is damaged"))
    }

    @Test func thereIsALimitToLayers() throws {
        let recording = try receive([0], labelled: "br,br,br,br,br,br")
        #expect(recording.failure?.reason == Failure("over the limit of 5 compressions of one reply"))
    }
}
