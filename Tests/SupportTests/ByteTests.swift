import Support
import Testing

struct ByteTests {
    let everyByte = Array(UInt8.min...UInt8.max)

    @Test func classesOfBytesAreASCIIOnly() {
        #expect(String(utf8: everyByte.filter(\.isDigit)) == "0123456789")
        #expect(String(utf8: everyByte.filter(\.isLetter)) == "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
        #expect(everyByte.filter(\.isSpace) == [0x09, 0x0A, 0x0D, 0x20])
        #expect(String(utf8: "@AZ[É".utf8.map(\.lowercased)) == "@az[É")
    }

    @Test func hexHasTwoCapitalDigits() {
        #expect(UInt8(0x0A).hex == "0A")
        #expect(UInt8(0xFF).hex == "FF")
    }

    @Test func numbersAreReadInEitherOrderFromTheStartOfASlice() {
        let bytes = [UInt8]([9, 1, 2, 3]).dropFirst()
        #expect(bytes.integer(at: 1, size: 2) == 0x0203)
        #expect(bytes.integer(at: 1, size: 2, bigEndian: false) == 0x0302)
    }

    @Test func aNumberThatIsOutsideOrTooLargeIsAbsent() {
        let bytes = [UInt8](repeating: 0xFF, count: 8)
        #expect(bytes.integer(at: 7, size: 2) == nil)
        #expect(bytes.integer(at: -1, size: 2) == nil)
        #expect(bytes.integer(at: .max, size: 2) == nil)
        #expect(bytes.integer(at: 0, size: 8) == nil)
    }
}
