import CPlatform

extension String {
    /// The order people expect: case aside, and "img2" before "img10". The same in every locale.
    package static func naturallyPrecedes(_ first: String, _ second: String) -> Bool {
        let order = first.withOrderKey { firstKey in
            second.withOrderKey { secondKey in strverscmp(firstKey, secondKey) }
        }
        if order != 0 { return order < 0 }
        return first.utf8.lexicographicallyPrecedes(second.utf8)
    }

    /// Lends a C string without capitals, and without leading zeros, which `strverscmp` would take for a fraction.
    /// It lies on the stack, because a sort makes millions.
    private func withOrderKey(_ body: (UnsafePointer<UInt8>?) -> Int32) -> Int32 {
        var text = self
        return text.withUTF8 { bytes in
            withUnsafeTemporaryAllocation(of: UInt8.self, capacity: bytes.count + 1) { key in
                Self.writeOrderKey(of: bytes, into: key)
                return body(key.baseAddress)
            }
        }
    }

    private static func writeOrderKey(of bytes: UnsafeBufferPointer<UInt8>, into key: UnsafeMutableBufferPointer<UInt8>)
    {
        var length = 0
        for index in bytes.indices {
            if bytes[index] == UInt8(ascii: "0") {
                let followsDigit = length > 0 && key[length - 1].isDigit
                let precedesDigit = index + 1 < bytes.count && bytes[index + 1].isDigit
                if precedesDigit, !followsDigit { continue }
            }
            key[length] = bytes[index].lowercased
            length += 1
        }
        key[length] = 0
    }
}
