import Catalog
import Foundation
import Support

/// A list whose rows are given as "address name", or as just an address, which is then the name too.
struct FakeList: RowSource {
    enum Whereabouts {
        case here, toBeFetched, unreachable
    }

    let columns: [Column] = []
    private let rows: [Row]
    private let whereabouts: Whereabouts

    init(_ entries: String..., whereabouts: Whereabouts = .here) {
        let rows = entries.map { entry in
            let words = entry.components(separatedBy: " ")
            return Self.row(address: words[0], name: words[words.count - 1], picture: .web(words[0]))
        }
        self.init(rows: rows, whereabouts: whereabouts)
    }

    init(rows: [Row], whereabouts: Whereabouts = .here) {
        self.rows = rows
        self.whereabouts = whereabouts
    }

    static func row(address: String, name: String, picture: PictureRef) -> Row {
        Row(name: name, entry: address, address: address, picture: picture, thumbnail: picture)
    }

    var count: Int { rows.count }

    func slot(at index: RowIndex) -> RowSlot {
        whereabouts == .here ? .here(rows[index]) : .notHereYet
    }

    func fetch(
        _ range: Range<RowIndex>, completion: @escaping @Sendable (Result<[Row], any Error>) -> Void
    ) -> Subscription {
        if whereabouts == .unreachable {
            completion(.failure(Failure("no route")))
        } else {
            completion(.success(Array(rows[range])))
        }
        return Subscription {}
    }

    func fields(at index: RowIndex) -> [Field] { [] }
    func record(at index: RowIndex) -> Record? { nil }
}
