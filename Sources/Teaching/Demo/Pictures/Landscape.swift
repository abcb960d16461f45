import Embedded
import Foundation
import Imaging
import Support

/// A generated picture and its name. The same number always gives the same one.
package struct Landscape {
    private struct Mood {
        let name: String
        let zenith: Int
        let horizon: Int
        let hills: Int
        let dark: Int
    }

    private static let moods: [Mood] = [
        Mood(name: "at sunset", zenith: 0x5A2A82, horizon: 0xFFA23E, hills: 0x8C3A5E, dark: 0x24102E),
        Mood(name: "at noon", zenith: 0x1F7BE0, horizon: 0xBFE8FF, hills: 0x3E9A52, dark: 0x12351F),
        Mood(name: "by moonlight", zenith: 0x070B2A, horizon: 0x35559C, hills: 0x1A2858, dark: 0x04060F),
        Mood(name: "at dawn", zenith: 0x5F8FD6, horizon: 0xFFC2B0, hills: 0x8672AE, dark: 0x2B2248),
        Mood(name: "in autumn", zenith: 0x1B8A96, horizon: 0xF7E3A1, hills: 0xC9621F, dark: 0x3A1A0C),
        Mood(name: "under the aurora", zenith: 0x06182B, horizon: 0x2FD79B, hills: 0x0F5560, dark: 0x031114),
        Mood(name: "in winter", zenith: 0x4C6F9E, horizon: 0xD5E2F0, hills: 0x8FA9C9, dark: 0x1B2A3F),
    ]
    private static let places: [Substring] = Resource.text("demo/places.txt").split(separator: "\n")

    /// The three lists have lengths with no common factor, so every combination comes once and neighbours differ.
    package static var count: Int { Subject.allCases.count * moods.count * places.count }

    private let number: Int

    package init(_ number: Int) {
        self.number = number
    }

    private var subject: Subject { Subject.allCases[number % Subject.allCases.count] }
    private var mood: Mood { Self.moods[number % Self.moods.count] }

    package var name: String { "\(subject.rawValue) \(mood.name), \(Self.places[number % Self.places.count])" }

    /// `grain` is film grain, which also brings the file to a photograph's size.
    package func bitmap(size: PixelSize = PixelSize(640, 480), grain: Int = 6) -> Bitmap {
        var random = SeededRandom(seed: number)
        var painter = Painter(bitmap: Bitmap(size: size))
        let (horizon, hills, dark) = (Painter.paint(mood.horizon), Painter.paint(mood.hills), Painter.paint(mood.dark))
        let side: Float = random.pick([-1, 1])
        let ground = random.between(0.74, 0.82)
        painter.sky(from: Painter.paint(mood.zenith), to: horizon, horizon: ground - 0.15)
        for _ in 0..<(mood.zenith < 0x100000 ? 70 : 0) {
            painter.disc(
                [random.between(-0.8, 0.8), random.between(0, 0.5)], random.between(0, 0.002), Painter.paint(0xFFFFFF))
        }
        painter.disc(
            [-side * random.between(0.3, 0.5), random.between(0.15, 0.4)], random.between(0.05, 0.1),
            Painter.paint(0xFFF6D8), glow: 0.16)
        for layer: Float in [0, 1, 2] {
            let (phase, paint) = (random.between(0, 40), horizon.mixed(with: hills, 0.4 + 0.3 * layer))
            painter.land(paint, fadingTo: paint.mixed(with: horizon, 0.4)) { x in
                let waves = abs(sin(x * 2.3 + phase)) + 0.4 * abs(sin(x * 6.1 + phase * 2)) + 0.05 * sin(x * 37 + phase)
                return ground - 0.3 + 0.11 * layer + waves * (0.14 - 0.045 * layer)
            }
        }
        if !subject.isByWater {
            painter.land(hills.mixed(with: dark, 0.45), fadingTo: dark) { ground - 0.01 + 0.012 * sin($0 * 4) }
        }
        let height = random.between(0.58, 0.68)
        painter.origin = [side * random.between(0.02, 0.25), ground]
        painter.scale = [side * height, height]
        subject.paint(with: &painter, dark: dark)
        if subject.isByWater { painter.water(from: ground, tint: Painter.paint(mood.zenith)) }
        for index in painter.bitmap.pixels.indices {
            let noise = Float(random.below(2 * grain + 1) - grain)
            painter.bitmap.pixels[index] =
                (Painter.Paint(pixel: painter.bitmap.pixels[index]) + Painter.Paint(noise, noise, noise, 0)).pixel
        }
        return painter.bitmap
    }
}
