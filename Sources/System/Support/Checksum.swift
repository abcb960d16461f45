import CGlib

/// The MD5 of bytes that come in pieces. It notices a file that was changed, and is no proof against forgery.
/// SHA-256 would cost a large part of what decoding the picture does.
package final class Checksum {
    private let state: OpaquePointer? = g_checksum_new(G_CHECKSUM_MD5)

    package init() {}

    deinit {
        g_checksum_free(state)
    }

    package func add(_ bytes: [UInt8]) {
        g_checksum_update(state, bytes, bytes.count)
    }

    /// In hexadecimal. Nothing can be added afterwards.
    package func finish() -> String {
        String(cString: g_checksum_get_string(state))
    }
}
