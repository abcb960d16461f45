extension String {
    @inlinable
    package init(utf8 bytes: some Collection<UInt8>) {
        self.init(decoding: bytes, as: UTF8.self)
    }

    /// The text that C wrote into a buffer of a fixed size.
    package init(nullTerminated buffer: some Collection<UInt8>) {
        self.init(utf8: buffer.prefix { $0 != 0 })
    }

    package func padded(to length: Int, with filler: Character = " ", onLeft: Bool = false) -> String {
        let padding = String(repeating: filler, count: Swift.max(0, length - count))
        return onLeft ? padding + self : self + padding
    }
}

extension StringProtocol {
    package var trimmed: String {
        var text = drop(while: \.isWhitespace)
        while let last = text.last, last.isWhitespace {
            text = text.dropLast()
        }
        return String(text)
    }
}
