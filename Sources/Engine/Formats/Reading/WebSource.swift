import Bytes
import Networking
import Support

/// A list's bytes from a server.
final class WebSource: ByteSource {
    private let stream: ByteStream

    init(_ address: WebAddress, settings: NetworkSettings) throws {
        stream = try ByteStream(address, settings: settings)
    }

    /// Where the redirects led, once anything has been read.
    var address: WebAddress { stream.address }

    func read() throws -> [UInt8] {
        try stream.read()
    }

    func hangUp() {
        stream.hangUp()
    }

    func isReady(by deadline: Seconds) -> Bool {
        stream.isReady(by: deadline)
    }
}
