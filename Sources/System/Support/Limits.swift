/// Where input is refused. Each is above what people really bring.
package enum Limits {
    package static let pictureBytes: Int = 200_000_000
    package static let megapixels: Int = 250
    /// Decoding holds a few whole rows, and a thumbnail's sums lose their precision over more pixels than this.
    package static let pixelsOnASide: Int = 1_000_000
    /// An animation holds a few whole frames while it plays. A larger one shows its first.
    package static let animationMegapixels: Int = 9
    package static let nesting: Int = 256
    package static let recordBytes: Int = 16_000_000
    package static let listBytes: Int = 4_000_000_000
    /// Of a list that is held in memory. Lines of 40 bytes reach this and `listBytes` together.
    package static let keptRows: Int = 100_000_000
    /// How far back packed data may refer. `xz -9` needs a quarter of it, and `zstd --long` half.
    package static let windowBytes: Int = 1 << 28

    package static let pictureTooLarge: Failure = Failure("over the limit of \(Format.bytes(pictureBytes)) a picture")
    package static let recordTooLarge: Failure = Failure("over the limit of \(Format.bytes(recordBytes)) a record")
    package static let listTooLarge: Failure = Failure("over the limit of \(Format.bytes(listBytes)) an unpacked list")
    package static let windowTooLarge: Failure = Failure(
        "over the limit of \(Format.bytes(windowBytes)) of memory to unpack it; unpack it first")
    package static let nestedTooDeep: Failure = Failure("over the limit of \(nesting) levels of nesting")
}
