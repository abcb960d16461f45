extension UInt8 {
    @inlinable package var isDigit: Bool {
        self >= UInt8(ascii: "0") && self <= UInt8(ascii: "9")
    }

    @inlinable package var isLetter: Bool {
        lowercased >= UInt8(ascii: "a") && lowercased <= UInt8(ascii: "z")
    }

    @inlinable package var isSpace: Bool {
        switch self {
        case UInt8(ascii: " "), UInt8(ascii: "\n"), UInt8(ascii: "\r"), UInt8(ascii: "\t"): true
        default: false
        }
    }

    @inlinable package var lowercased: UInt8 {
        guard self >= UInt8(ascii: "A"), self <= UInt8(ascii: "Z") else { return self }
        return self - UInt8(ascii: "A") + UInt8(ascii: "a")
    }

    package var hex: String { String(self, radix: 16, uppercase: true).padded(to: 2, with: "0", onLeft: true) }
}
