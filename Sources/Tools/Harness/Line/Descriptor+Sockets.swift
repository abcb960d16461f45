import Foundation
import Platform
import Support

/// The client's side of TCP on loopback.
extension Descriptor {
    package func connect(toLoopbackPort port: Int) throws {
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        address.sin_port = UInt16(port).bigEndian
        let result = withUnsafeBytes(of: address) { bytes in
            Foundation.connect(number, bytes.bindMemory(to: sockaddr.self).baseAddress, socklen_t(bytes.count))
        }
        guard result == 0 else { throw Failure.system() }
    }

    func setOption(_ option: Int32, at level: Int32 = SOL_SOCKET, to value: Int) {
        var value = Int32(value)
        setsockopt(number, level, option, &value, socklen_t(MemoryLayout<Int32>.size))
    }

    /// Returns how many bytes are dealt with: those that fit, or all of them if the other side has gone.
    func sendOrDiscard(_ bytes: ArraySlice<UInt8>) -> Int {
        let count = bytes.withUnsafeBytes { send(number, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) }
        if count >= 0 { return count }
        return errno == EAGAIN ? 0 : bytes.count
    }
}
