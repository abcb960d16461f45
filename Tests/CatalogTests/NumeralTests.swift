import Support
import Testing

@testable import Catalog

struct NumeralTests {
    private func number(_ text: String, mark: DecimalMark = .point) -> Double? {
        switch text.withRawBytes({ Numeral($0, decimalMark: mark) })?.value {
        case .whole(let whole): Double(whole)
        case .real(let real): real
        default: nil
        }
    }

    private func column(of values: String...) -> Column {
        var survey = ColumnSurvey()
        for value in values { survey.add(Field(name: "a", value: value)) }
        return survey.columns[0]
    }

    @Test(
        arguments: [
            ("7", 7), ("(0.5)", -0.5), ("2,5-", -2.5), ("-0.25", -0.25), ("+3", 3), ("−2,5", -2.5), (".5", 0.5),
            ("5.", 5), ("0,250", 0.25),
            ("1,234.5", 1234.5), ("1.234,5", 1234.5), ("1,234,567", 1_234_567), ("1.234.567", 1_234_567),
            ("1 234,5", 1234.5), ("1\u{202F}234", 1234), ("1'234.50", 1234.5), ("12,34,567", 1_234_567),
            ("2,5E-03", 0.0025), ("1e3", 1000), ("12%", 0.12), ("12,5 %", 0.125), ("$4.99", 4.99),
            ("-$1,200.00", -1200),
            ("4,99 €", 4.99), ("1234,567", 1234.567), ("-inf", -Double.infinity), ("0.1", 0.1),
            ("0.30000000000000004", 0.30000000000000004), ("99999999999999999999", 1e20),
        ] as [(String, Double)])
    func aNumberThatCanMeanOnlyOneThingIsReadInAnyColumn(text: String, value: Double) {
        #expect(number(text, mark: .point) == value)
        #expect(number(text, mark: .comma) == value)
    }

    @Test(arguments: [
        "", "-", "()", "(", "-1-", ".", "%", "$", "e5", "1e", "12abc", "0x10", "1,2,3", "1.2.3", "12.10.2020",
        "2020-10-12", "1 2", "--1",
        "1,23.5", "1,234 567", "<5", "1e99999", "information",
    ])
    func anythingElseIsNoNumber(text: String) {
        #expect(number(text) == nil)
    }

    /// Otherwise `score = 0.3` could miss a row that says 0.3.
    @Test func aDecimalIsTheNearestNumberHoweverManyDigitsItHas() {
        var random = SeededRandom(seed: 1)
        let texts = (0..<5000).map { _ in
            let digits = (0...random.below(20)).map { _ in String(random.below(10)) }.joined()
            return "\(digits)e-\(1 + random.below(30))"
        }
        #expect(texts.filter { number($0) != Double($0) } == [])
    }

    @Test func theColumnDecidesWhereBothReadingsArePossible() {
        #expect(number("1,250", mark: .point) == 1250)
        #expect(number("1,250", mark: .comma) == 1.25)
        #expect(column(of: "1,250", "0,5").decimalMark == .comma)
        #expect(column(of: "1,250", "7").decimalMark == .point)
    }

    @Test func aColumnHasTheKindOfMostOfItsValues() {
        #expect(column(of: "1", "NA", "", "#N/A", "oops", "2").kind == .number)
        #expect(column(of: "1", "one", "two").kind == .text)
        #expect(column(of: "TRUE", "falsch", "").kind == .boolean)
        #expect(column(of: "NA", "").kind == .unknown)
    }

    @Test func digitsThatWouldNotComeBackFromANumberAreText() {
        #expect(column(of: "007", "100").kind == .text)
        #expect(column(of: "123456789012345678901", "1").kind == .text)
    }
}
