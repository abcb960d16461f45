import Catalog

/// What the command line says of how to look at the list. Where it is silent, a marks file may remember.
package struct ViewOptions: Sendable {
    package enum Shuffling: Equatable, Sendable {
        case unstated
        case off
        /// With the seed that is remembered, or else a new one.
        case random
        case seed(Int)
    }

    /// One for each of the keys 1 to 9.
    package static let mostLabels: Int = 9
    /// Short enough to read off the screen and type again.
    private static let randomSeeds: ClosedRange<Int> = 1...9999

    package var condition: String?
    package var sort: String?
    package var shuffling: Shuffling = .unstated
    package var labels: [String]?
    package var shownFields: [String]?
    private let newSeed: Int = Int.random(in: randomSeeds)

    package init() {}

    package var withNothingSaved: SavedView { over(SavedView()) }

    package func over(_ saved: SavedView) -> SavedView {
        var view = saved
        if let condition { view.question.condition = condition }
        if let sort { view.question.sort = SortKey(sort) }
        view.labels = Array((labels ?? saved.labels).prefix(Self.mostLabels))
        if let shownFields { view.shownFields = shownFields }
        switch shuffling {
        case .unstated: break
        case .off: view.seed = nil
        case .random: view.seed = saved.seed ?? newSeed
        case .seed(let seed): view.seed = seed
        }
        return view
    }
}
