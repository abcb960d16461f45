import Foundation

/// How a sample stands for light.
enum Transfer: Equatable {
    case sRGB
    case power(Double)
    /// The two kinds of high dynamic range, from ITU-R BT.2100.
    case perceptualQuantiser
    case hybridLogGamma

    /// Writers give this power for a picture that is really sRGB.
    private static let powersMeaningSRGB: ClosedRange<Double> = 2.17...2.24
    /// Light up to this share of white is shown as it is. What is brighter is squeezed into the rest.
    private static let knee: Double = 0.75

    init(gamma: Double) {
        self = Self.powersMeaningSRGB.contains(gamma) ? .sRGB : .power(gamma)
    }

    /// By its number in ITU-T H.273. Video's usual curves count as sRGB, since encoders put them on sRGB pixels.
    init(code: Int) {
        switch code {
        case 5: self = .power(2.8)
        case 8: self = .power(1)
        case 16: self = .perceptualQuantiser
        case 17: self = .power(2.6)
        case 18: self = .hybridLogGamma
        default: self = .sRGB
        }
    }

    /// Both go from 0 for black to 1 for white. The numbers are those of each standard.
    func light(of sample: Double) -> Double {
        switch self {
        case .sRGB:
            return sample <= 0.04045 ? sample / 12.92 : pow((sample + 0.055) / 1.055, 2.4)
        case .power(let gamma):
            return pow(sample, gamma)
        case .perceptualQuantiser:
            let root = pow(sample, 1 / 78.84375)
            let nits = 10_000 * pow(max(0, root - 0.8359375) / (18.8515625 - 18.6875 * root), 1 / 0.1593017578125)
            return Self.onPlainScreen(nits: nits)
        case .hybridLogGamma:
            let scene =
                sample <= 0.5 ? sample * sample / 3 : (exp((sample - 0.55991073) / 0.17883277) + 0.28466892) / 12
            return Self.onPlainScreen(nits: 1000 * pow(scene, 1.2))
        }
    }

    private static func onPlainScreen(nits: Double) -> Double {
        let nitsOfWhitePaper = 203.0
        let light = nits / nitsOfWhitePaper
        guard light > knee else { return light }
        let room = 1 - knee
        return knee + room * tanh((light - knee) / room)
    }
}
