import Bytes
import Testing

@testable import Pipeline

struct PaceTests {
    var meter = PaceMeter(startedAt: 0)

    mutating func record(held: Int, holdUp: String? = nil, at time: Double) {
        var progress = DownloadProgress()
        progress.held = held
        progress.received = held
        progress.holdUp = holdUp
        meter.record(progress, at: time)
    }

    @Test mutating func aFewBytesASecondAreADripOnceASecondHasPassed() {
        record(held: 500, at: 0.8)
        #expect(meter.pace(at: 0.9) == .unproven)
        #expect(meter.pace(at: 1.1) == .dripping)
    }

    @Test mutating func itsRateIsThatOfTheLastSecond() {
        record(held: 5_000_000, at: 1)
        record(held: 5_000_300, at: 2.5)
        record(held: 5_000_500, at: 2.55)
        #expect(meter.rate.bytesPerSecond(at: 3) == 500)
        #expect(meter.rate.bytesPerSecond(at: 4) == 0)
    }

    @Test mutating func aQuickStartDoesNotExcuseALaterDrip() {
        record(held: 5_000_000, at: 0.9)
        #expect(meter.pace(at: 1.5) == .steady)
        record(held: 5_000_100, at: 1.9)
        #expect(meter.pace(at: 2) == .dripping)
    }

    @Test mutating func aDownloadThatStartsAgainCanBeSteadyAgain() {
        record(held: 5_000_000, at: 1)
        record(held: 0, holdUp: "trying again", at: 2)
        #expect(meter.pace(at: 2) == .heldUp)
        record(held: 100_000, at: 3)
        #expect(meter.pace(at: 3.5) == .steady)
    }
}
