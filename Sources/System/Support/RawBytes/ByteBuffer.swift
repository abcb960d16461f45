/// Growable bytes without `Array`'s checks on every append. A view of them is valid until the next append.
@usableFromInline
package final class ByteBuffer {
    // One thread uses a buffer, and checking that at run time would cost more than the appends do.
    @usableFromInline @exclusivity(unchecked)
    var storage: UnsafeMutableRawBufferPointer = .allocate(byteCount: 256, alignment: 1)
    @usableFromInline @exclusivity(unchecked)
    var used: Int = 0

    package init() {}

    deinit {
        storage.deallocate()
    }

    @inlinable @inline(__always)
    package var count: Int { used }

    @inlinable @inline(__always)
    package var isEmpty: Bool { used == 0 }

    @inlinable @inline(__always)
    package var bytes: UnsafeRawBufferPointer { UnsafeRawBufferPointer(start: storage.baseAddress, count: count) }

    @inlinable @inline(__always)
    package func append(_ more: UnsafeRawBufferPointer) {
        guard let source = more.baseAddress else { return }
        if count + more.count > storage.count { grow(toHold: count + more.count) }
        storage.baseAddress?.advanced(by: count).copyMemory(from: source, byteCount: more.count)
        used += more.count
    }

    @inlinable @inline(__always)
    package func append(_ byte: UInt8) {
        if count == storage.count { grow(toHold: count + 1) }
        storage[count] = byte
        used += 1
    }

    @inlinable @inline(__always)
    package func append(ascii character: Unicode.Scalar) {
        append(UInt8(ascii: character))
    }

    package func append(_ text: String) {
        text.withRawBytes { append($0) }
    }

    @inlinable @inline(__always)
    package func lowercaseLast(_ length: Int) {
        let tail = UnsafeMutableRawBufferPointer(rebasing: storage[count - length..<count])
        for index in 0..<length {
            tail[index] = tail[index].lowercased
        }
    }

    @inlinable @inline(__always)
    package func removeAll() {
        used = 0
    }

    package func keepFirst(_ kept: Int) {
        used = min(used, kept)
    }

    package func removeFirst(_ removed: Int) {
        let rest = bytes.rest(from: removed)
        removeAll()
        append(rest)
    }

    /// Copies the bytes out and starts again.
    package func take() -> [UInt8] {
        let taken = Array(bytes)
        removeAll()
        return taken
    }

    @usableFromInline
    func grow(toHold needed: Int) {
        let larger = UnsafeMutableRawBufferPointer.allocate(byteCount: max(needed, storage.count * 2), alignment: 1)
        larger.copyMemory(from: bytes)
        storage.deallocate()
        storage = larger
    }
}
