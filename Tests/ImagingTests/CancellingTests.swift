import Imaging
import Support
import Testing

@testable import Fixtures

struct CancellingTests {
    /// How often the checkpoint was called, when it throws from its twentieth call on.
    func callsUntilStopped(decoding bytes: [UInt8]) -> Int {
        let calls = Locked(0)
        #expect(throws: CancellationError.self) {
            try Picture(decoding: bytes, toFit: nil) {
                calls.withLock { $0 += 1 }
                if calls.current >= 20 { throw CancellationError() }
            }
        }
        return calls.current
    }

    @Test(arguments: [false, true]) func aDecodeStopsAtTheCheckpointThatThrows(progressive: Bool) throws {
        let bytes = try FourCorners.original.resized(to: PixelSize(64, 480)).jpeg(progressive: progressive)
        #expect(callsUntilStopped(decoding: bytes) == 20)
    }

    /// Cut off, the file fails before its first row. So only a checkpoint among the passes can stop it.
    @Test func aProgressiveDecodeStopsBeforeItHasAnyRows() throws {
        let bytes = try FourCorners.original.resized(to: PixelSize(64, 480)).jpeg(progressive: true)
        #expect(callsUntilStopped(decoding: bytes.dropLast(bytes.count / 8)) == 20)
    }

    @Test func aPNGDecodeStopsAtTheCheckpointThatThrows() throws {
        #expect(callsUntilStopped(decoding: try FourCorners.original.png()) == 20)
    }

    @Test func aDecodeLargerThanTheBudgetRunsAlone() throws {
        let budget = MemoryBudget(bytes: 100)
        try budget.take(500) {}
        #expect(throws: CancellationError.self) { try budget.take(1) { throw CancellationError() } }
        budget.giveBack(500)
        try budget.take(1) { throw CancellationError() }
    }
}
