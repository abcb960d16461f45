import Platform

/// Taking a row is quick, but not nothing. This has a caller that adds rows come up for air now and then.
package struct Intake {
    private static let rowsAtOnce: Int = 256

    private let wakeUp: WakeUp
    private var count: Int = 0

    package init(wakeUp: WakeUp) {
        self.wakeUp = wakeUp
    }

    package var hasRoom: Bool { count < Self.rowsAtOnce }

    package mutating func countRow() {
        // The caller has to come back, for the reports and with more rows.
        if count == 0 { wakeUp.ring() }
        count += 1
    }

    package mutating func startAgain() {
        count = 0
    }
}
