extension Painter {
    mutating func pines(dark: Paint) {
        pine(x: -0.42, height: 0.65, dark)
        pine(x: 0, height: 1.05, dark)
        pine(x: 0.38, height: 0.78, dark)
    }

    mutating func heron(dark: Paint) {
        // The legs.
        line([-0.02, 0.03], [0.04, -0.4], 0.009, dark)
        line([0.08, 0.03], [0.04, -0.4], 0.009, dark)
        // The tail and the body.
        shape([[-0.04, -0.65], [0.44, -0.33], [0.02, -0.37]], .white)
        line([-0.05, -0.53], [0.1, -0.46], 0.12, .white)
        // The neck.
        line([-0.1, -0.56], [-0.2, -0.7], 0.045, .white)
        line([-0.2, -0.7], [-0.09, -0.92], 0.035, .white)
        // The beak, the head and the crest.
        shape([[-0.15, -0.98], [-0.15, -0.92], [-0.42, -0.91]], .gold)
        line([-0.09, -0.94], [-0.15, -0.95], 0.045, .white)
        line([-0.14, -0.97], [0.04, -0.95], 0.008, dark)
    }

    mutating func volcano(dark: Paint) {
        let craterY: Float = -0.64
        for puff: Float in [0, 1, 2, 3] {
            disc([0.13 * puff, -0.78 - 0.08 * puff], 0.07 + 0.02 * puff, .white)
        }
        disc([0, craterY], 0.1, .red, glow: 0.3)
        tower(x: 0, from: 0.05, to: craterY, halfWidths: (0.85, 0.13), dark)
        // The streams of lava.
        for tipX: Float in [-0.2, 0.02, 0.17] {
            let sourceX = tipX / 3
            let tipY = -0.3 - abs(tipX) / 2
            shape([[sourceX - 0.04, craterY], [sourceX + 0.04, craterY], [tipX, tipY]], .red)
        }
    }

    private mutating func pine(x: Float, height: Float, _ paint: Paint) {
        line([x, 0.05], [x, -0.2], 0.018, paint)  // The trunk.
        for tier: Float in [0, 1, 2, 3] {
            let bottom = -height * (0.1 + 0.19 * tier)
            let halfWidth = height * (0.25 - 0.045 * tier)
            tower(x: x, from: bottom, to: bottom - height * 0.36, halfWidths: (halfWidth, 0), paint)
        }
    }
}
