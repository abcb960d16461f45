import Catalog
import Foundation
import Support

/// A list whose rows are given as "address name", or as just an address, which is then the name too.
/// A number after those is the checksum of the row's other fields.
struct FakeList: RowSource {
    enum Whereabouts {
        case here, toBeFetched, unreachable
    }

    private let rows: [Row]
    private var checksums: [RowIndex: UInt32] = [:]
    private let whereabouts: Whereabouts

    init(_ entries: String..., whereabouts: Whereabouts = .here) {
        self.init(entries, whereabouts: whereabouts)
    }

    init(_ entries: [String], whereabouts: Whereabouts = .here) {
        let words = entries.map { $0.components(separatedBy: " ") }
        let rows = words.map { Self.row(address: $0[0], name: $0[min(1, $0.count - 1)], picture: .web($0[0])) }
        self.init(rows: rows, whereabouts: whereabouts)
        for (index, entry) in words.enumerated() where entry.count > 2 { checksums[index] = UInt32(entry[2]) }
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

    func checksum(at index: RowIndex) -> UInt32 { checksums[index] ?? 0 }
    func fields(at index: RowIndex) -> [Field] { [] }
    func record(at index: RowIndex) -> Record? { nil }
}
