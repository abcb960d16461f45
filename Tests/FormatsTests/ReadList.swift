import Catalog
import Formats
import Support

/// All that the reader makes of some bytes.
struct ReadList {
    var table = RowTable()
    var notices: [String] = []
    var failure = ""

    init(_ bytes: some Sequence<UInt8>, chunk: Int = 1 << 18, options: (inout ListOptions) -> Void = { _ in }) {
        var reader = ListReader()
        options(&reader.options)
        var (table, notices) = (table, notices)
        do {
            try reader.read(bytes: Array(bytes), chunk: chunk) {
                switch $0 {
                case .rows(let batch): table.append(batch)
                case .notice(let text): notices.append(text)
                }
            }
        } catch { failure = "\(error)" }
        (self.table, self.notices) = (table, notices)
    }

    var rows: [Row] { (0..<table.count).map { table[$0] } }
    var lines: [String] { rows.map { "\($0.name)|\($0.address)" } }
}
