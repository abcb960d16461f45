import ScreenBasics
import Testing

struct KeyTests {
    @Test func keysAreNamedAsTheHelpShowsThem() {
        let keys: [Key] = ["q", " ", .control("d"), .pageDown, .backTab]
        #expect(keys.map(\.name) == ["q", "Space", "^D", "PgDn", "Shift-Tab"])
    }
}
