import Catalog
import Formats

/// All that the reader makes of some bytes.
struct ReadList {
    let table: RowTable
    let notices: [String]
    /// Nil if the list was read to its end.
    let failure: String?

    init(_ bytes: some Sequence<UInt8>, chunk: Int = 1 << 18, urlField: String? = nil, nameField: String? = nil) {
        var reader = ListReader()
        reader.options.urlField = urlField
        reader.options.nameField = nameField
        var table = RowTable()
        var notices: [String] = []
        do {
            try reader.read(bytes: Array(bytes), chunk: chunk) { event in
                switch event {
                case .rows(let batch): table.append(batch)
                case .notice(let text): notices.append(text)
                case .rowsOnDemand, .fault, .pause: break
                }
            }
            failure = nil
        } catch {
            failure = "\(error)"
        }
        self.table = table
        self.notices = notices
    }

    var rows: [Row] { (0..<table.count).map { table[$0] } }
    var addresses: [String] { rows.map(\.address) }
    var lines: [String] { rows.map { "\($0.name)|\($0.address)" } }

    func fails(saying words: String) -> Bool {
        failure?.contains(words) ?? false
    }
}
