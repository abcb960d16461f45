import Demo
import Imaging
import Support

/// The generated JPEGs that the benchmarks serve.
enum Photos: String {
    /// 1600×1200 and about 280 KB.
    case baseline, progressive
    /// Twelve megapixels and about 2.5 MB, with the thumbnail that cameras embed.
    case camera
    /// The same without a thumbnail.
    case large
    /// 960×720 and about 100 KB, as in datasets.
    case sample
    /// 1024×768.
    case web
    /// 320×240.
    case small

    private static let generated: Locked<[Photos: [[UInt8]]]> = Locked([:])

    /// It divides a screenful, so every page has the same ones. Camera files are slow to make.
    var count: Int { self == .camera ? 3 : Bench.rowsInView }

    /// They are made once in a run.
    func files() throws -> [[UInt8]] {
        if let files = Self.generated.current[self] { return files }
        let files = try (0..<count).map { number in try file(of: Landscape(number)) }
        Self.generated.withLock { $0[self] = files }
        return files
    }

    private func file(of landscape: Landscape) throws -> [UInt8] {
        switch self {
        case .baseline, .progressive:
            let bitmap = landscape.bitmap(size: PixelSize(1600, 1200), grain: 7)
            return try bitmap.jpeg(quality: 84, progressive: self == .progressive)
        case .camera, .large:
            let bitmap = landscape.bitmap(size: PixelSize(4000, 3000), grain: 7)
            var thumbnail: [UInt8] = []
            if self == .camera { thumbnail = try bitmap.resized(to: PixelSize(160, 120)).jpeg() }
            return try CameraFile.adding(thumbnail: thumbnail, to: bitmap.jpeg())
        case .sample:
            return try landscape.bitmap(size: PixelSize(960, 720), grain: 7).jpeg(quality: 84)
        case .web:
            return try landscape.bitmap(size: PixelSize(1024, 768), grain: 7).jpeg(quality: 84)
        case .small:
            return try landscape.bitmap(size: PixelSize(320, 240), grain: 3).jpeg(quality: 80)
        }
    }
}
