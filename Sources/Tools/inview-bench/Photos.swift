import Demo
import Imaging

/// The generated JPEGs that the benchmarks serve.
enum Photos {
    /// A screenful of different ones, of 1600×1200 and about 300 KB.
    static func ordinary(progressive: Bool = false) throws -> [[UInt8]] {
        try (0..<Bench.rowsInView).map { number in
            let bitmap = Landscape(number).bitmap(size: PixelSize(1600, 1200), grain: 7)
            return try bitmap.jpeg(quality: 84, progressive: progressive)
        }
    }

    /// Twelve megapixels and about 3 MB, with or without the thumbnail that cameras embed.
    static func fromCamera(count: Int, hasThumbnail: Bool) throws -> [[UInt8]] {
        try (0..<count).map { number in
            let bitmap = Landscape(number).bitmap(size: PixelSize(4000, 3000), grain: 7)
            var thumbnail: [UInt8] = []
            if hasThumbnail { thumbnail = try bitmap.resized(to: PixelSize(160, 120)).jpeg() }
            return try CameraFile.adding(thumbnail: thumbnail, to: bitmap.jpeg())
        }
    }

    /// A screenful of different ones, of 320×240.
    static func small() throws -> [[UInt8]] {
        try (0..<Bench.rowsInView).map { number in
            try Landscape(number).bitmap(size: PixelSize(320, 240), grain: 3).jpeg(quality: 80)
        }
    }
}
