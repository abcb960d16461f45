import CPlatform

/// The order people expect: case aside, and "img2" before "img10". The same in every locale.
package enum NaturalOrder {
    /// For texts that are compared many times. The key ends in a null.
    package static func appendKey(of text: RawBytes, to keys: ByteBuffer) {
        withKey(of: text) { keys.append($0) }
    }

    /// Below zero if the first key comes first.
    package static func compare(_ first: RawBytes, _ second: RawBytes) -> Int32 {
        platform_compare_versions(
            first.assumingMemoryBound(to: CChar.self).baseAddress,
            second.assumingMemoryBound(to: CChar.self).baseAddress)
    }

    /// Lends a C string without capitals, and without leading zeros, which the comparison would take for a fraction.
    /// It lies on the stack, because a sort makes millions.
    fileprivate static func withKey<Result>(of text: RawBytes, _ body: (RawBytes) -> Result) -> Result {
        withUnsafeTemporaryAllocation(byteCount: text.count + 1, alignment: 1) { key in
            var length = 0
            for index in text.indices {
                if text[index].is("0") {
                    let followsDigit = length > 0 && key[length - 1].isDigit
                    let precedesDigit = index + 1 < text.count && text[index + 1].isDigit
                    if precedesDigit, !followsDigit { continue }
                }
                key[length] = text[index].lowercased
                length += 1
            }
            key[length] = 0
            return body(RawBytes(key).head(length + 1))
        }
    }
}

extension String {
    package static func naturallyPrecedes(_ first: String, _ second: String) -> Bool {
        let order = first.withOrderKey { firstKey in
            second.withOrderKey { secondKey in NaturalOrder.compare(firstKey, secondKey) }
        }
        if order != 0 { return order < 0 }
        return first.utf8.lexicographicallyPrecedes(second.utf8)
    }

    private func withOrderKey(_ body: (RawBytes) -> Int32) -> Int32 {
        withRawBytes { NaturalOrder.withKey(of: $0, body) }
    }
}
