import Support

/// What a value such as `image/png` says of the file that it describes.
enum MediaType {
    case picture
    case noPicture
    /// The one that servers give to any file.
    case vague
    case missing

    private static let otherFamilies: [String] = ["text/", "application/", "video/", "audio/", "font/", "model/"]

    init(_ text: RawBytes) {
        if text.has("image/") {
            self = .picture
        } else if text.has("application/octet-stream") {
            self = .vague
        } else {
            self = Self.otherFamilies.contains { text.has($0) } ? .noPicture : .missing
        }
    }

    init(_ text: String) {
        self = text.withRawBytes { MediaType($0) }
    }
}
