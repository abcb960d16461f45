import Support
import Testing

struct NaturalOrderTests {
    @Test(arguments: [
        ["img2", "img10", "img100"],
        ["a9999999999999999999999", "a10000000000000000000000"],
        ["v1.2", "v1.10", "v2"],
    ])
    func numbersGoByTheirValue(names: [String]) {
        expectInOrder(names)
    }

    @Test func leadingZerosOnlyBreakTies() {
        expectInOrder(["0", "00", "1", "002", "02", "2", "010", "99", "100", "0101"])
    }

    @Test func caseOnlyBreaksTies() {
        expectInOrder(["Apple", "apple", "Banana", "cherry"])
    }

    @Test func otherCharactersGoByTheirBytes() {
        expectInOrder(["a", "a b", "a-b", "a.b", "a1", "a_b", "ab", "z", "É", "é", "日"])
    }

    private func expectInOrder(_ names: [String]) {
        for (index, earlier) in names.enumerated() {
            #expect(!String.naturallyPrecedes(earlier, earlier))
            for later in names.dropFirst(index + 1) {
                #expect(String.naturallyPrecedes(earlier, later))
                #expect(!String.naturallyPrecedes(later, earlier))
            }
        }
    }
}

struct TextTests {
    @Test(arguments: [
        ("a\tb\r\nc\u{2028}d", "a b  c d"), ("\u{1B}[2J", "␛[2J"), ("\u{7F}", "\u{FFFD}"), ("\u{9B}", "\u{FFFD}"),
        ("\u{202E}gpj.exe", "\u{FFFD}gpj.exe"), ("\u{2066}", "\u{FFFD}"), ("café 日本 ~", "café 日本 ~"),
    ])
    func harmlessTextCannotSteerATerminal(text: String, shown: String) {
        #expect(text.harmless == shown)
    }

    @Test func trimmingLeavesInnerSpaces() {
        #expect(" \t a b\r\n".trimmed == "a b")
    }

    @Test func paddingNeverCuts() {
        #expect("ab".padded(to: 4) == "ab  ")
        #expect("7".padded(to: 3, with: "0", onLeft: true) == "007")
        #expect("abcde".padded(to: 4) == "abcde")
    }

    @Test(arguments: [("a%20b", "a b"), ("%c3%A9", "é"), ("100% %zz %4", "100% %zz %4"), ("a+%00b", "a+\0b"), ("", "")])
    func onlyWholePercentEscapesAreDecoded(text: String, decoded: String) {
        #expect(PercentEscapes.decode(text.utf8) == Array(decoded.utf8))
    }

    /// Files on users' disks are named by these.
    @Test func aDigestIsHalfTheSHA256OfTheTextsWithNullsBetween() {
        #expect(Digest.of(["abc"]) == "ba7816bf8f01cfea414140de5dae2223")
        #expect(Digest.of(["a", "b"]) == "59b271ae1bbcb1d31d41929817f4b16f")
        #expect(Digest.of([]) == "e3b0c44298fc1c149afbf4c8996fb924")
    }
}
