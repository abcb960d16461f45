/// What a terminal sends for keys and for the mouse, where that is not plain text.
enum Keys {
    enum Button: Int, CaseIterable {
        case left = 0
        case right = 2
        case wheelUp = 64
        case wheelDown = 65
    }

    static let escape = "\u{1B}"
    static let controlB = "\u{2}"
    static let controlC = "\u{3}"
    static let controlD = "\u{4}"
    static let controlF = "\u{6}"
    static let controlL = "\u{C}"
    static let controlU = "\u{15}"
    static let controlW = "\u{17}"
    static let backspace = "\u{7F}"

    /// The position counts from 1.
    static func mouse(_ button: Button, x: Int, y: Int) -> String {
        "\u{1B}[<\(button.rawValue);\(x);\(y)M"
    }

    static func paste(_ text: String) -> String {
        "\u{1B}[200~\(text)\u{1B}[201~"
    }
}
