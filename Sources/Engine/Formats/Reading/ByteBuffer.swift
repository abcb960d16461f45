import Support

/// Growable bytes without `Array`'s checks on every append. A view of them is valid until the next append.
final class ByteBuffer {
    private var storage: UnsafeMutableRawBufferPointer = .allocate(byteCount: 256, alignment: 1)
    var count: Int = 0

    deinit {
        storage.deallocate()
    }

    @inline(__always)
    var bytes: RawBytes { RawBytes(start: storage.baseAddress, count: count) }

    @inline(__always)
    func append(_ more: RawBytes) {
        guard let source = more.baseAddress else { return }
        if count + more.count > storage.count { grow(toHold: count + more.count) }
        storage.baseAddress?.advanced(by: count).copyMemory(from: source, byteCount: more.count)
        count += more.count
    }

    @inline(__always)
    func append(_ byte: UInt8) {
        if count == storage.count { grow(toHold: count + 1) }
        storage[count] = byte
        count += 1
    }

    func append(_ text: String) {
        var text = text
        text.withUTF8 { append(RawBytes($0)) }
    }

    @inline(__always)
    func lowercaseLast(_ length: Int) {
        let tail = UnsafeMutableRawBufferPointer(rebasing: storage[count - length..<count])
        for index in 0..<length { tail[index] = tail[index].lowercased }
    }

    func removeFirst(_ removed: Int) {
        let rest = bytes.rest(from: removed)
        count = 0
        append(rest)
    }

    /// Copies the bytes out and starts again.
    func take() -> [UInt8] {
        defer { count = 0 }
        return Array(bytes)
    }

    private func grow(toHold needed: Int) {
        let larger = UnsafeMutableRawBufferPointer.allocate(byteCount: max(needed, storage.count * 2), alignment: 1)
        larger.copyMemory(from: bytes)
        storage.deallocate()
        storage = larger
    }
}
