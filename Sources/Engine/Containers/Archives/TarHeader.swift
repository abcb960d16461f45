import Support

/// One block of a tar, in the layout that POSIX calls ustar.
struct TarHeader {
    static let size: Int = 512
    private static let nameField: Range<Int> = 0..<100
    private static let sizeField: Range<Int> = 124..<136
    private static let checksumField: Range<Int> = 148..<156
    private static let typeOffset: Int = 156
    private static let linkField: Range<Int> = 157..<257
    private static let magicOffset: Int = 257
    private static let folderField: Range<Int> = 345..<500

    let name: String
    let size: Int
    let type: Unicode.Scalar
    let link: String

    /// Nil unless its checksum is right, which is all that marks the oldest kind of tar.
    init?(_ block: RawBytes) {
        guard block.count == Self.size, let stated = Self.number(block.part(Self.checksumField)) else { return nil }
        let summed = Self.sum(block) - Self.sum(block.part(Self.checksumField))
        let asSpaces = Self.checksumField.count * Int(UInt8(ascii: " "))
        guard stated == summed + asSpaces, let size = Self.number(block.part(Self.sizeField)) else { return nil }

        let ownName = Self.text(block.part(Self.nameField))
        // GNU's layout has other things there.
        let folder = block.has("ustar\0", at: Self.magicOffset) ? Self.text(block.part(Self.folderField)) : ""
        name = folder.isEmpty ? ownName : folder + "/" + ownName
        self.size = size
        type = block[Self.typeOffset].scalar
        link = Self.text(block.part(Self.linkField))
    }

    static func text(_ field: RawBytes) -> String {
        field.head(field.find("\0") ?? field.count).text
    }

    private static func sum(_ bytes: RawBytes) -> Int {
        var total = 0
        for index in 0..<bytes.count { total &+= Int(bytes[index]) }
        return total
    }

    /// In octal, or from 8 GiB up in binary, after a byte that says so.
    private static func number(_ field: RawBytes) -> Int? {
        let number: Int?
        if field.first == 0x80 {
            number = field.integer(at: field.count - MemoryLayout<UInt64>.size, size: MemoryLayout<UInt64>.size)
        } else {
            let digits = text(field).trimmed
            number = digits.isEmpty ? 0 : Int(digits, radix: 8)
        }
        guard let number, number >= 0, number < .beyondAnyFile else { return nil }
        return number
    }
}
