import Support

/// A digest of 128 bits, in a quarter of the memory that its digits take: a folder may hold millions of files.
struct Fingerprint: Hashable, Sendable {
    private static let radix: Int = 16
    private static let digitCount: Int = 32

    private let value: UInt128

    init?(digits: String) {
        guard let value = UInt128(digits, radix: Self.radix) else { return nil }
        self.value = value
    }

    init(of texts: [String]) {
        value = UInt128(Digest.of(texts), radix: Self.radix) ?? 0
    }

    init(of checksum: Checksum) {
        value = UInt128(checksum.finish(), radix: Self.radix) ?? 0
    }

    init(ofContent bytes: [UInt8]) {
        let checksum = Checksum()
        checksum.add(bytes)
        self.init(of: checksum)
    }

    var digits: String {
        String(value, radix: Self.radix).padded(to: Self.digitCount, with: "0", onLeft: true)
    }
}
