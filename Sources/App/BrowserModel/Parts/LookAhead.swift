import Requests
import Support

/// Whether to load beyond the view, and which pictures the user will probably want next.
package struct LookAhead: Sendable {
    struct Target: Equatable {
        let place: Int
        let purpose: WorkKey.Purpose
    }

    private enum Direction: Int {
        case up = -1
        case down = 1
    }

    /// Every frame goes through all that lies ahead, and nobody reads further before the line has caught up.
    package static let screenLimit: Int = 20

    /// How far it looks when it is on.
    package let screens: Int
    package internal(set) var isOn: Bool

    /// With 0 screens it is off, and looks one ahead if it is turned on.
    init(screens: Int) {
        self.screens = screens.clamped(to: 1...Self.screenLimit)
        isOn = screens > 0
    }

    /// The one that will be needed soonest comes first.
    func targets(for navigation: Navigation, listHasEnded: Bool) -> [Target] {
        guard isOn, navigation.viewport.count > 0 else { return [] }
        let direction = Self.direction(of: navigation, listHasEnded: listHasEnded)
        let places = places(beyond: navigation, going: direction)
        if navigation.arrangement.isFullScreen { return places.map { Target(place: $0, purpose: .preview) } }

        let thumbnails = places.map { Target(place: $0, purpose: .thumbnail) }
        let previews = Self.nextSelections(of: navigation, going: direction).map {
            Target(place: $0, purpose: .preview)
        }
        let nextScreen = thumbnails.prefix(navigation.placesPerScreen)
        return nextScreen + previews + thumbnails.dropFirst(nextScreen.count)
    }

    /// That of the last move, and downwards if there was none. From an end of the list there is only one way to go.
    private static func direction(of navigation: Navigation, listHasEnded: Bool) -> Direction {
        let viewport = navigation.viewport
        if viewport.selected == 0 { return .down }
        switch navigation.lastMove {
        case .jump:
            let showsEnd = listHasEnded && navigation.placesOnScreen.upperBound == viewport.count
            return showsEnd ? .up : .down
        case .travel(let distance):
            let isAtEnd = listHasEnded && viewport.selected == viewport.count - 1
            return distance < 0 || isAtEnd ? .up : .down
        }
    }

    /// The nearest first.
    private func places(beyond navigation: Navigation, going direction: Direction) -> [Int] {
        let shown = navigation.placesOnScreen
        let reach = screens * navigation.placesPerScreen
        switch direction {
        case .down: return Array(shown.upperBound..<min(shown.upperBound + reach, navigation.viewport.count))
        case .up: return (max(0, shown.lowerBound - reach)..<shown.lowerBound).reversed()
        }
    }

    /// Where the last move would lead if it were made again. With none to go by, where a step and a page would.
    private static func nextSelections(of navigation: Navigation, going direction: Direction) -> [Int] {
        guard !navigation.layout.previewPicture.isEmpty else { return [] }
        var distances = [direction.rawValue, direction.rawValue * navigation.placesPerScreen]
        if case .travel(let distance) = navigation.lastMove, distance.signum() == direction.rawValue {
            distances = [distance]
        }
        let viewport = navigation.viewport
        let places = Set(distances.map { (viewport.selected + $0).clamped(to: 0...viewport.count - 1) })
        return places.subtracting([viewport.selected]).sorted { $0 * direction.rawValue < $1 * direction.rawValue }
    }
}
