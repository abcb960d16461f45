/// Where input is refused. Each is above what people really bring.
package enum Limits {
    package static let pictureBytes: Int = 200_000_000
    package static let megapixels: Int = 250
    package static let nesting: Int = 256
    package static let recordBytes: Int = 16_000_000
    package static let listBytes: Int = 4_000_000_000

    package static let pictureTooLarge: Failure = Failure("over the limit of \(Format.bytes(pictureBytes)) a picture")
    package static let recordTooLarge: Failure = Failure("over the limit of \(Format.bytes(recordBytes)) a record")
    package static let listTooLarge: Failure = Failure("over the limit of \(Format.bytes(listBytes)) an unpacked list")
    package static let nestedTooDeep: Failure = Failure("over the limit of \(nesting) levels of nesting")
}
