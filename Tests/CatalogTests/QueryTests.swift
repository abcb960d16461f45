import Catalog
import Support
import Testing

/// Has no quick way to search, and holds its rows back if it is told to.
private final class FetchedRows: RowSource {
    enum Behaviour {
        case answers, fails, neverAnswers
    }

    let rows: [Row]
    let behaviour: Behaviour
    let fetched = Locked<[Range<RowIndex>]>([])
    let cancellations = Locked(0)

    init(_ rows: [(name: String, address: String)], behaviour: Behaviour = .answers) {
        self.behaviour = behaviour
        self.rows = rows.map { name, address in
            Row(name: name, entry: address, address: address, picture: .web(address), thumbnail: .web(address))
        }
    }

    var count: Int { rows.count }
    func slot(at index: RowIndex) -> RowSlot { .notHereYet }
    func fields(at index: RowIndex) -> [Field] { [] }
    func record(at index: RowIndex) -> Record? { nil }

    func fetch(
        _ range: Range<RowIndex>, completion: @escaping @Sendable (Result<[Row], any Error>) -> Void
    ) -> Subscription {
        fetched.withLock { $0.append(range) }
        switch behaviour {
        case .answers: completion(.success(Array(rows[range])))
        case .fails: completion(.failure(Failure("the page is gone")))
        case .neverAnswers: break
        }
        return Subscription { [cancellations] in
            cancellations.withLock { $0 += 1 }
        }
    }
}

struct QueryTests {
    private static let birds = [
        (name: "Grey heron", address: "http://x.test/1.jpg"),
        (name: "Zoë's gull", address: "http://x.test/grey/2.jpg"),
        (name: "Łódź", address: "http://x.test/caf%C3%A9%20noir.jpg"),
    ]

    private func matches(_ text: String, from first: Int = 0) throws -> [UInt32] {
        try Query(text).matches(in: FetchedRows(Self.birds), from: first) {}
    }

    @Test func aRowMustHaveEveryWordInItsNameOrAddress() throws {
        #expect(try matches("grey") == [0, 1])
        #expect(try matches("grey gull") == [1])
        #expect(try matches("heron gull") == [])
    }

    @Test func onlyAWordWithACapitalMustMatchInCase() throws {
        #expect(try matches("Grey") == [0])
        #expect(try matches("Gull") == [])
        #expect(try matches("Zoe grey") == [1])
    }

    @Test func accentsAndStrokesDoNotCount() throws {
        #expect(try matches("lodz") == [2])
        #expect(try matches("héron") == [0])
        #expect(try matches("zoe’s") == [1])
    }

    @Test func anAddressIsSearchedWithAndWithoutItsEscapes() throws {
        #expect(try matches("cafe") == [2])
        #expect(try matches("%20noir") == [2])
    }

    @Test func aWordDoesNotRunFromTheNameIntoTheAddress() throws {
        #expect(try matches("heronhttp") == [])
    }

    @Test func aPicturesOwnDataIsNotSearched() throws {
        let source = FetchedRows([
            (name: "dot", address: "data:image/png;base64," + String(repeating: "gull", count: 20))
        ])
        #expect(try Query("gull").matches(in: source) {} == [])
        #expect(try Query("dot").matches(in: source) {} == [0])
    }

    @Test func rowsBeforeTheFirstAreLeftOut() throws {
        #expect(try matches("grey", from: 1) == [1])
        #expect(try matches("grey", from: 3) == [])
    }

    @Test func spacesAndLoneAccentsMakeAnEmptyQuery() {
        #expect(Query("  ").isEmpty)
        #expect(Query("\u{301}").isEmpty)
        #expect(!Query(" a ").isEmpty)
    }

    @Test func everyMatchIsHighlightedByItsCharacters() {
        #expect(Query("oe l").highlights(in: Array("Zoë's gull".unicodeScalars)) == [1, 2, 8, 9])
    }

    @Test func aLongSourceIsFetchedAPartAtATime() throws {
        let source = FetchedRows((0..<2500).map { (name: "row\($0).", address: "") })
        #expect(try Query("row2400.").matches(in: source) {} == [2400])
        #expect(source.fetched.current == [0..<1024, 1024..<2048, 2048..<2500])
    }

    @Test func aFailedFetchFailsTheSearch() {
        let source = FetchedRows(Self.birds, behaviour: .fails)
        #expect(throws: Failure("the page is gone")) { try Query("grey").matches(in: source) {} }
    }

    @Test func aSearchThatIsNoLongerWantedCancelsItsFetch() {
        let source = FetchedRows(Self.birds, behaviour: .neverAnswers)
        #expect(throws: CancellationError.self) {
            try Query("grey").matches(in: source) {
                let isFetching = !source.fetched.current.isEmpty
                if isFetching { throw CancellationError() }
            }
        }
        #expect(source.cancellations.current == 1)
    }
}
