extension Painter {
    mutating func balloon(dark: Paint) {
        tower(x: 0, from: -0.28, to: -0.6, halfWidths: (0.06, 0.27), .red)
        disc([0, -0.76], 0.315, .red)
        // The stripe.
        line([0, -0.95], [0, -0.62], 0.115, .gold)
        tower(x: 0, from: -0.28, to: -0.6, halfWidths: (0.025, 0.115), .gold)
        // The ropes and the basket.
        line([-0.055, -0.28], [-0.045, -0.19], 0.003, dark)
        line([0.055, -0.28], [0.045, -0.19], 0.003, dark)
        tower(x: 0, from: -0.11, to: -0.19, halfWidths: (0.045, 0.06), dark)
    }

    mutating func sailboat(dark: Paint) {
        shape([[0.02, -1.02], [0.02, -0.17], [0.5, -0.17]], .white)  // The mainsail.
        shape([[-0.03, -0.88], [-0.03, -0.17], [-0.42, -0.17]], .red)  // The jib.
        line([0, -1.05], [0, -0.1], 0.008, dark)  // The mast.
        tower(x: 0.03, from: 0.02, to: -0.12, halfWidths: (0.36, 0.52), dark)  // The hull.
    }
}
