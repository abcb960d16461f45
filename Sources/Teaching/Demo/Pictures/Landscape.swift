import Embedded
import Imaging

/// A generated picture and its name. The same number always gives the same one.
package struct Landscape {
    private static let places: [Substring] = Resource.text("demo/places.txt").split(separator: "\n")

    /// The three lists have lengths with no common factor, so every combination comes once and neighbours differ.
    package static var count: Int { Subject.allCases.count * Mood.all.count * places.count }

    private let number: Int

    package init(_ number: Int) {
        self.number = number
    }

    private var subject: Subject { Subject.allCases[number % Subject.allCases.count] }
    private var mood: Mood { Mood.all[number % Mood.all.count] }
    private var place: Substring { Self.places[number % Self.places.count] }

    package var name: String { "\(subject.rawValue) \(mood.name), \(place)" }

    /// `grain` is film grain, which also brings the file to a photograph's size.
    package func bitmap(size: PixelSize = PixelSize(640, 480), grain: Int = 6) -> Bitmap {
        var scene = Scene(seed: number, mood: mood, size: size)
        scene.paintSky()
        if mood.hasStars { scene.paintStars() }
        scene.paintSun()
        scene.paintHills()
        if !subject.isByWater { scene.paintMeadow() }
        scene.paint(subject)
        if subject.isByWater { scene.paintWater() }
        scene.addGrain(grain)
        return scene.bitmap
    }
}
