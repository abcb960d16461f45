import Foundation
import Imaging
import Support

/// A landscape being painted, from the back to the front. Its numbers are in `Painter`'s units, and chosen for looks.
struct Scene {
    private static let starCount: Int = 70
    private static let starlight: Paint = Paint(rgb: 0xFFFFFF)
    private static let sunlight: Paint = Paint(rgb: 0xFFF6D8)

    private let mood: Mood
    /// -1 puts the subject on the left, and 1 on the right. The sun is on the other side.
    private let side: Float
    /// How far down the subject stands.
    private let ground: Float
    private var random: SeededRandom
    private var painter: Painter

    init(seed: Int, mood: Mood, size: PixelSize) {
        self.mood = mood
        painter = Painter(bitmap: Bitmap(size: size))
        random = SeededRandom(seed: seed)
        side = random.pick([-1, 1])
        ground = random.between(0.74, 0.82)
    }

    var bitmap: Bitmap { painter.bitmap }

    mutating func paintSky() {
        painter.sky(from: mood.zenith, to: mood.horizon, horizon: ground - 0.15)
    }

    mutating func paintStars() {
        for _ in 0..<Self.starCount {
            let x = random.between(-0.8, 0.8)
            let y = random.between(0, 0.5)
            let radius = random.between(0, 0.002)
            painter.disc([x, y], radius, Self.starlight)
        }
    }

    /// At night it is the moon.
    mutating func paintSun() {
        let x = -side * random.between(0.3, 0.5)
        let y = random.between(0.15, 0.4)
        let radius = random.between(0.05, 0.1)
        painter.disc([x, y], radius, Self.sunlight, glow: 0.16)
    }

    /// Three ranges. Each is lower, flatter and less hazy than the one behind it.
    mutating func paintHills() {
        for nearness: Float in [0, 1, 2] {
            let phase = random.between(0, 40)
            let paint = mood.horizon.mixed(with: mood.hills, 0.4 + 0.3 * nearness)
            let peakLine = ground - 0.3 + 0.11 * nearness
            let ruggedness = 0.14 - 0.045 * nearness
            painter.land(paint, fadingTo: paint.mixed(with: mood.horizon, 0.4)) { x in
                let mountains = abs(sin(x * 2.3 + phase))
                let ridges = 0.4 * abs(sin(x * 6.1 + phase * 2))
                let rocks = 0.05 * sin(x * 37 + phase)
                return peakLine + (mountains + ridges + rocks) * ruggedness
            }
        }
    }

    mutating func paintMeadow() {
        let level = ground - 0.01
        let paint = mood.hills.mixed(with: mood.dark, 0.45)
        painter.land(paint, fadingTo: mood.dark) { x in level + 0.012 * sin(x * 4) }
    }

    mutating func paint(_ subject: Subject) {
        let height = random.between(0.58, 0.68)
        let x = side * random.between(0.02, 0.25)
        painter.origin = [x, ground]
        painter.scale = [side * height, height]
        painter.paint(subject, dark: mood.dark)
    }

    mutating func paintWater() {
        painter.water(from: ground, tint: mood.zenith)
    }

    /// Lightens or darkens each pixel by up to so many levels.
    mutating func addGrain(_ grain: Int) {
        for index in painter.bitmap.pixels.indices {
            let noise = Float(random.below(2 * grain + 1) - grain)
            let noisy = Paint(pixel: painter.bitmap.pixels[index]) + Paint(noise, noise, noise, 0)
            painter.bitmap.pixels[index] = noisy.pixel
        }
    }
}
