import CNcurses
import Graphics

/// ncurses colours a cell by the number of a pair of colours. This gives each pair that is used its number.
struct ColorPairs {
    /// Both colours in one word, which is hashed faster than two. Every changed cell is looked up.
    private typealias Key = UInt64

    /// Beyond this, looking up pairs inside ncurses gets slow.
    private static let limit: Int = 16_000
    /// The terminal's own colours.
    private static let standardPair: Int32 = 0

    private let hasColors: Bool
    private var numbers: [Key: Int32] = [:]

    init(depth: ColorDepth) {
        hasColors = depth != .none
    }

    /// Whether the canvas can be drawn within the limit, given how many of its cells may have changed.
    func hasRoom(for canvas: Canvas, changedCellCount: Int) -> Bool {
        guard hasColors, numbers.count + changedCellCount > Self.limit else { return true }
        let newCount = canvas.cells.count { numbers[Self.key(of: $0.style)] == nil }
        return numbers.count + newCount <= Self.limit
    }

    /// Redefining a pair would recolour cells that still use it, so they all go at once.
    mutating func removeAll() {
        reset_color_pairs()
        numbers.removeAll(keepingCapacity: true)
    }

    mutating func number(for style: Style) -> Int32 {
        let isStandard = style.foreground == .standard && style.background == .standard
        guard hasColors, !isStandard else { return Self.standardPair }
        let key = Self.key(of: style)
        if let known = numbers[key] { return known }

        let number = Int32(numbers.count + 1)
        guard number < curses_pair_count() else { return Self.standardPair }
        init_extended_pair(number, style.foreground.number, style.background.number)
        numbers[key] = number
        return number
    }

    private static func key(of style: Style) -> Key {
        let foreground = Key(UInt32(bitPattern: style.foreground.number))
        let background = Key(UInt32(bitPattern: style.background.number))
        return foreground << UInt32.bitWidth | background
    }
}
