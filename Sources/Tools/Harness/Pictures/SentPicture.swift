import Foundation
import Imaging

/// A picture as a terminal received it. It is decoded only when someone looks.
final class SentPicture {
    enum Encoding {
        /// What follows the `q` of a sixel sequence.
        case sixel
        /// A picture file in base64.
        case base64
    }

    /// Nil if the text is no picture.
    private(set) lazy var bitmap: Bitmap? = decode()
    private let text: ArraySlice<UInt8>
    private let encoding: Encoding

    init(_ text: ArraySlice<UInt8>, encoding: Encoding) {
        self.text = text
        self.encoding = encoding
    }

    private func decode() -> Bitmap? {
        switch encoding {
        case .sixel:
            return SixelDecoder.decode(text)
        case .base64:
            guard let file = Data(base64Encoded: Data(text)) else { return nil }
            return try? Picture(decoding: Array(file), toFit: nil).bitmap
        }
    }
}
