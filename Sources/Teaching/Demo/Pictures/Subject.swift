import Foundation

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

    /// Stands on y = 0 and is about 1 high.
    func paint(with painter: inout Painter, dark: Painter.Paint) {
        let (white, red, gold) = (Painter.paint(0xFBF5E6), Painter.paint(0xD9402F), Painter.paint(0xFFD257))
        switch self {
        case .lighthouse:
            painter.disc([0, -0.87], 0.05, gold, glow: 0.35)
            for band in 0..<5 {
                let (low, width) = (-0.16 * Float(band), 0.17 - 0.016 * Float(band))
                painter.tower(
                    x: 0, from: low, to: low - 0.16, halfWidths: (width, width - 0.016), band % 2 == 0 ? white : red)
            }
            painter.line([-0.11, -0.8], [0.11, -0.8], 0.014, dark)
            painter.tower(x: 0, from: -0.93, to: -1.05, halfWidths: (0.11, 0), dark)
            painter.tower(x: 0, from: 0.05, to: -0.07, halfWidths: (0.55, 0.25), dark)
        case .balloon:
            painter.tower(x: 0, from: -0.28, to: -0.6, halfWidths: (0.06, 0.27), red)
            painter.disc([0, -0.76], 0.315, red)
            painter.line([0, -0.95], [0, -0.62], 0.115, gold)
            painter.tower(x: 0, from: -0.28, to: -0.6, halfWidths: (0.025, 0.115), gold)
            for side: Float in [-1, 1] { painter.line([0.055 * side, -0.28], [0.045 * side, -0.19], 0.003, dark) }
            painter.tower(x: 0, from: -0.11, to: -0.19, halfWidths: (0.045, 0.06), dark)
        case .pines:
            for (x, height): (Float, Float) in [(-0.42, 0.65), (0, 1.05), (0.38, 0.78)] {
                painter.line([x, 0.05], [x, -0.2], 0.018, dark)
                for tier in 0..<4 {
                    let low = -height * (0.1 + 0.19 * Float(tier))
                    painter.tower(
                        x: x, from: low, to: low - height * 0.36,
                        halfWidths: (height * (0.25 - 0.045 * Float(tier)), 0), dark)
                }
            }
        case .sailboat:
            painter.shape([[0.02, -1.02], [0.02, -0.17], [0.5, -0.17]], white)
            painter.shape([[-0.03, -0.88], [-0.03, -0.17], [-0.42, -0.17]], red)
            painter.line([0, -1.05], [0, -0.1], 0.008, dark)
            painter.tower(x: 0.03, from: 0.02, to: -0.12, halfWidths: (0.36, 0.52), dark)
        case .pyramids:
            for (x, height): (Float, Float) in [(0.55, 0.45), (-0.1, 0.82)] {
                painter.tower(x: x, from: 0.05, to: -height, halfWidths: (height * 0.85, 0), gold)
                painter.shape([[x, -height], [x + height * 0.2, 0.05], [x + height * 0.85, 0.05]], dark)
            }
        case .windmill:
            painter.tower(x: 0, from: 0.05, to: -0.6, halfWidths: (0.21, 0.11), dark)
            painter.disc([0, -0.6], 0.11, dark)
            for quarter in 0..<4 {
                let angle = 0.6 + Float(quarter) * .pi / 2
                let (hub, along, across): (Painter.Point, Painter.Point, Painter.Point) = (
                    [0, -0.62], [cos(angle), sin(angle)], [-sin(angle), cos(angle)]
                )
                let (near, far) = (hub + along * 0.1, hub + along * 0.5)
                painter.shape([near, far, far + across * 0.14, near + across * 0.1], white)
                painter.line(hub, far, 0.009, dark)
            }
        case .heron:
            for x: Float in [-0.02, 0.08] { painter.line([x, 0.03], [0.04, -0.4], 0.009, dark) }
            painter.shape([[-0.04, -0.65], [0.44, -0.33], [0.02, -0.37]], white)
            painter.line([-0.05, -0.53], [0.1, -0.46], 0.12, white)
            painter.line([-0.1, -0.56], [-0.2, -0.7], 0.045, white)
            painter.line([-0.2, -0.7], [-0.09, -0.92], 0.035, white)
            painter.shape([[-0.15, -0.98], [-0.15, -0.92], [-0.42, -0.91]], gold)
            painter.line([-0.09, -0.94], [-0.15, -0.95], 0.045, white)
            painter.line([-0.14, -0.97], [0.04, -0.95], 0.008, dark)
        case .volcano:
            for puff in 0..<4 {
                painter.disc([0.13 * Float(puff), -0.78 - 0.08 * Float(puff)], 0.07 + 0.02 * Float(puff), white)
            }
            painter.disc([0, -0.64], 0.1, red, glow: 0.3)
            painter.tower(x: 0, from: 0.05, to: -0.64, halfWidths: (0.85, 0.13), dark)
            for x: Float in [-0.2, 0.02, 0.17] {
                painter.shape([[x / 3 - 0.04, -0.64], [x / 3 + 0.04, -0.64], [x, -0.3 - abs(x) / 2]], red)
            }
        case .skyline:
            for (index, height) in ([0.3, 0.55, 0.4, 1, 0.7, 0.35, 0.6] as [Float]).enumerated() {
                let x = Float(index - 3) * 0.2
                painter.tower(x: x, from: 0.02, to: -height, halfWidths: (0.09, 0.09), dark)
                for window in 0..<Int(height * 20) - 2 where (window * 7 + index * 3) % 5 < 3 {
                    painter.disc([x + (window % 2 == 0 ? -0.04 : 0.04), -0.1 - Float(window / 2) * 0.1], 0.016, gold)
                }
            }
        case .bridge:
            let cable = { (x: Float) -> Painter.Point in [x, -0.3 - 0.55 * pow(1 - abs(abs(x) - 0.55) / 0.55, 2)] }
            for x: Float in stride(from: -1.1, to: 1.09, by: 0.11) {
                painter.line(cable(x), cable(x + 0.11), 0.012, red)
                painter.line(cable(x), [x, -0.22], 0.003, red)
            }
            for x: Float in [-0.55, 0.55] { painter.tower(x: x, from: 0.02, to: -0.92, halfWidths: (0.06, 0.035), red) }
            painter.line([-2, -0.22], [2, -0.22], 0.028, dark)
        case .castle:
            painter.tower(x: 0, from: 0.05, to: -0.35, halfWidths: (0.45, 0.45), white.mixed(with: dark, 0.25))
            for (x, height): (Float, Float) in [(-0.42, 0.52), (0, 0.75), (0.42, 0.52)] {
                painter.tower(x: x, from: 0.05, to: -height, halfWidths: (0.11, 0.11), white)
                painter.tower(x: x, from: -height, to: -height - 0.3, halfWidths: (0.15, 0), red)
                painter.line([x, -height + 0.1], [x, -height + 0.16], 0.022, dark)
            }
            painter.line([0, 0], [0, -0.13], 0.06, dark)
        }
    }
}
