/// What a generated picture is of. Each has a bold outline, so that it is known even in a few cells of sepia.
enum Subject: String, CaseIterable {
    case lighthouse = "Lighthouse"
    case balloon = "Balloon"
    case pines = "Pines"
    case sailboat = "Sailboat"
    case pyramids = "Pyramids"
    case windmill = "Windmill"
    case heron = "Heron"
    case volcano = "Volcano"
    case skyline = "Skyline"
    case bridge = "Bridge"
    case castle = "Castle"

    var isByWater: Bool { [.lighthouse, .sailboat, .heron, .skyline, .bridge].contains(self) }
}

extension Paint {
    static let white: Paint = Paint(rgb: 0xFBF5E6)
    static let red: Paint = Paint(rgb: 0xD9402F)
    static let gold: Paint = Paint(rgb: 0xFFD257)
}

extension Painter {
    /// A subject stands on y = 0 and is about 1 high.
    mutating func paint(_ subject: Subject, dark: Paint) {
        switch subject {
        case .lighthouse: lighthouse(dark: dark)
        case .balloon: balloon(dark: dark)
        case .pines: pines(dark: dark)
        case .sailboat: sailboat(dark: dark)
        case .pyramids: pyramids(dark: dark)
        case .windmill: windmill(dark: dark)
        case .heron: heron(dark: dark)
        case .volcano: volcano(dark: dark)
        case .skyline: skyline(dark: dark)
        case .bridge: bridge(dark: dark)
        case .castle: castle(dark: dark)
        }
    }
}
