import Catalog
import Support

/// A list whose row N, counted from 1, is named "row N." Rows from `hereCount` on come only when a test lets them.
final class FakeRows: RowSource {
    typealias Completion = @Sendable (Result<[Row], any Error>) -> Void

    let count: Int
    let cancelled = Locked<[RowIndex]>([])
    private let hereCount: Int
    private let fetches = Locked<[RowIndex: Completion]>([:])

    init(count: Int, hereCount: Int = .max) {
        self.count = count
        self.hereCount = hereCount
    }

    static func row(_ index: RowIndex) -> Row {
        let address = "http://pictures.test/\(index + 1).png"
        return Row(
            name: "row \(index + 1).", entry: address, address: address, picture: .web(address),
            thumbnail: .web(address))
    }

    var beingFetched: [RowIndex] { fetches.current.keys.sorted() }

    func deliver(_ index: RowIndex) {
        end(index, with: .success([Self.row(index)]))
    }

    func end(_ index: RowIndex, with result: Result<[Row], any Error>) {
        let completion = fetches.withLock { $0.removeValue(forKey: index) }
        completion?(result)
    }

    func slot(at index: RowIndex) -> RowSlot {
        index < hereCount ? .here(Self.row(index)) : .notHereYet
    }

    func fetch(_ range: Range<RowIndex>, completion: @escaping Completion) -> Subscription {
        guard range.upperBound > hereCount else {
            completion(.success(range.map(Self.row)))
            return Subscription {}
        }
        let index = range.lowerBound
        fetches.withLock { $0[index] = completion }
        return Subscription { [self] in
            guard beingFetched.contains(index) else { return }
            cancelled.withLock { $0.append(index) }
            end(index, with: .failure(CancellationError()))
        }
    }

    /// Row N has a `score` of N % 10, and picture N + 100 as its `mask`.
    func fields(at index: RowIndex) -> [Field] {
        [
            Field(name: "score", value: String((index + 1) % 10)),
            Field(name: "mask", value: Self.row(index + 100).address),
        ]
    }

    func record(at index: RowIndex) -> Record? { nil }
}
