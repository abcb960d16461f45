import Support
import Testing

struct FormatTests {
    @Test(arguments: [
        (0, "0"), (999, "999"), (1000, "1,000"), (123_456, "123,456"), (-1_234_567, "-1,234,567"),
        (Int.min, "-9,223,372,036,854,775,808"),
    ])
    func countsAreGroupedInThrees(number: Int, text: String) {
        #expect(Format.count(number) == text)
    }

    @Test func onlyOneIsSingular() {
        #expect(Format.count(0, "row") == "0 rows")
        #expect(Format.count(1, "row") == "1 row")
        #expect(Format.count(2000, "row") == "2,000 rows")
    }

    @Test(arguments: [
        (5, "5 B"), (999, "999 B"), (1000, "1.0 KB"), (1250, "1.3 KB"), (9949, "9.9 KB"), (9950, "10 KB"),
        (999_499, "999 KB"), (999_500, "1.0 MB"), (4_000_000_000, "4.0 GB"), (2_000_000_000_000_000, "2000 TB"),
    ])
    func sizesTakeTheUnitThatTheyRoundTo(count: Int, text: String) {
        #expect(Format.bytes(count) == text)
    }

    @Test(arguments: [(0.0, "0 ms"), (0.9994, "999 ms"), (0.9996, "1.0 s"), (1.25, "1.3 s"), (20.0, "20 s")])
    func durationsBelowASecondAreInMilliseconds(seconds: Double, text: String) {
        #expect(Format.duration(seconds) == text)
    }

    @Test(arguments: [(0.0, "0%"), (0.29, "29%"), (0.999, "99%"), (1.0, "100%")])
    func percentagesRoundDown(fraction: Double, text: String) {
        #expect(Format.percent(fraction) == text)
    }

    @Test func halvesRoundAwayFromZero() {
        #expect(Format.decimal(2.5, places: 0) == "3")
        #expect(Format.decimal(-2.5, places: 0) == "-3")
        #expect(Format.decimal(0.125, places: 2) == "0.13")
    }

    @Test func whatRoundsToZeroHasNoSign() {
        #expect(Format.decimal(-0.001, places: 2) == "0.00")
    }

    @Test func absurdNumbersAreStillShown() {
        #expect(Format.decimal(1e300, places: 1) == "1e+300")
        #expect(Format.decimal(.infinity, places: 1) == "inf")
    }
}
