import Terminal
import Testing

@testable import Browser

struct TileNamesTests {
    func cut(_ names: [String], to width: Int) -> [String] {
        let tileNames = TileNames(names)
        return names.map { tileNames.fitting(StyledText($0), of: $0, to: width).truncated(to: width).string }
    }

    /// The ellipsis, which depends on the locale.
    let dots = StyledText("…").string

    @Test func theNumberThatDiffersIsKeptWhole() {
        let names = ["IMG_2024_0199.jpg", "IMG_2024_0200.jpg", "IMG_2024_0201.jpg"]
        #expect(cut(names, to: 5) == ["0199", "0200", "0201"].map { dots + $0 })
    }

    @Test func withRoomTheStartIsKeptToo() {
        let names = ["cat_picture_01.png", "cat_picture_02.png", "dog_picture_01.png", "dog_picture_02.png"]
        #expect(Set(cut(names, to: 9)).count == 4)
    }

    @Test func whatIsKeptStartsWithAWord() {
        let names = ["Heron at dawn, Guilin", "Heron at dawn, Hanoi"]
        #expect(cut(names, to: 16) == ["Heron\(dots)Guilin", "Heron\(dots)Hanoi"])
    }

    @Test func aLongWordIsShownFromWhereItDiffers() {
        let names = ["samplesaXXXXXXXXXXXX", "samplesbXXXXXXXXXXXX"]
        #expect(cut(names, to: 4) == [dots + "aXX", dots + "bXX"])
    }

    @Test func namesThatFitOrDifferAtOnceAreCutAsUsual() {
        #expect(cut(["heron at dawn", "owl", "lighthouse"], to: 6) == ["heron" + dots, "owl", "light" + dots])
    }
}
