import Foundation

extension Painter {
    mutating func lighthouse(dark: Paint) {
        disc([0, -0.87], 0.05, .gold, glow: 0.35)  // The lamp.
        let bandHeight: Float = 0.16
        let taper: Float = 0.016
        for band in 0..<5 {
            let bottom = -bandHeight * Float(band)
            let halfWidth = 0.17 - taper * Float(band)
            let paint: Paint = band.isMultiple(of: 2) ? .white : .red
            tower(x: 0, from: bottom, to: bottom - bandHeight, halfWidths: (halfWidth, halfWidth - taper), paint)
        }
        line([-0.11, -0.8], [0.11, -0.8], 0.014, dark)  // The gallery.
        tower(x: 0, from: -0.93, to: -1.05, halfWidths: (0.11, 0), dark)  // The roof.
        tower(x: 0, from: 0.05, to: -0.07, halfWidths: (0.55, 0.25), dark)  // The rock.
    }

    mutating func pyramids(dark: Paint) {
        pyramid(x: 0.55, height: 0.45, shade: dark)
        pyramid(x: -0.1, height: 0.82, shade: dark)
    }

    mutating func windmill(dark: Paint) {
        tower(x: 0, from: 0.05, to: -0.6, halfWidths: (0.21, 0.11), dark)
        disc([0, -0.6], 0.11, dark)  // The cap.
        let hub = Point(0, -0.62)
        for sail in 0..<4 {
            let angle = 0.6 + Float(sail) * .pi / 2
            let along = Point(cos(angle), sin(angle))
            let across = Point(-sin(angle), cos(angle))
            let root = hub + along * 0.1
            let tip = hub + along * 0.5
            shape([root, tip, tip + across * 0.14, root + across * 0.1], .white)
            line(hub, tip, 0.009, dark)
        }
    }

    mutating func skyline(dark: Paint) {
        let heights: [Float] = [0.3, 0.55, 0.4, 1, 0.7, 0.35, 0.6]
        for (block, height) in heights.enumerated() {
            let x = Float(block - heights.count / 2) * 0.2
            tower(x: x, from: 0.02, to: -height, halfWidths: (0.09, 0.09), dark)
            let windowCount = Int(height * 20) - 2
            for window in 0..<windowCount {
                // Three in five, with no pattern that the eye finds.
                let isLit = (window * 7 + block * 3) % 5 < 3
                let storey = window / 2
                let offset: Float = window.isMultiple(of: 2) ? -0.04 : 0.04
                if isLit { disc([x + offset, -0.1 - Float(storey) * 0.1], 0.016, .gold) }
            }
        }
    }

    mutating func bridge(dark: Paint) {
        let pylonX: Float = 0.55
        let deckY: Float = -0.22
        let hangerGap: Float = 0.11

        func cable(at x: Float) -> Point {
            let nearnessToPylon = 1 - abs(abs(x) - pylonX) / pylonX
            return [x, -0.3 - 0.55 * pow(nearnessToPylon, 2)]
        }

        for x: Float in stride(from: -1.1, to: 1.09, by: hangerGap) {
            line(cable(at: x), cable(at: x + hangerGap), 0.012, .red)
            line(cable(at: x), [x, deckY], 0.003, .red)
        }
        for x in [-pylonX, pylonX] {
            tower(x: x, from: 0.02, to: -0.92, halfWidths: (0.06, 0.035), .red)
        }
        line([-2, deckY], [2, deckY], 0.028, dark)
    }

    mutating func castle(dark: Paint) {
        tower(x: 0, from: 0.05, to: -0.35, halfWidths: (0.45, 0.45), Paint.white.mixed(with: dark, 0.25))  // The wall.
        turret(x: -0.42, height: 0.52, dark: dark)
        turret(x: 0, height: 0.75, dark: dark)
        turret(x: 0.42, height: 0.52, dark: dark)
        line([0, 0], [0, -0.13], 0.06, dark)  // The gate.
    }

    private mutating func pyramid(x: Float, height: Float, shade: Paint) {
        let halfWidth = height * 0.85
        tower(x: x, from: 0.05, to: -height, halfWidths: (halfWidth, 0), .gold)
        shape([[x, -height], [x + height * 0.2, 0.05], [x + halfWidth, 0.05]], shade)
    }

    private mutating func turret(x: Float, height: Float, dark: Paint) {
        tower(x: x, from: 0.05, to: -height, halfWidths: (0.11, 0.11), .white)
        tower(x: x, from: -height, to: -height - 0.3, halfWidths: (0.15, 0), .red)  // The roof.
        line([x, -height + 0.1], [x, -height + 0.16], 0.022, dark)  // The window.
    }
}
