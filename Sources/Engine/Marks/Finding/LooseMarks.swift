import Catalog

/// The saved marks that have no row for certain. Each opening looks for them again, so one could settle on a row that
/// the user has unmarked since. Its line is left out of the file for as long as there is such a row.
struct LooseMarks {
    private var numbers: RowSet = RowSet()
    /// The marked rows that share an address with one of them.
    private var rowsAtRisk: RowSet = RowSet()

    init() {}

    init(_ numbers: RowSet, of marks: [Mark], beside markedRows: RowSet, in census: Census) {
        guard !numbers.isEmpty else { return }
        self.numbers = numbers
        let addresses = Set(numbers.map { marks[$0].fingerprint.address })
        rowsAtRisk = RowSet(
            markedRows.filter { $0 < census.count && addresses.contains(census[$0].fingerprint.address) })
    }

    /// Those that must be left out of a file that marks only these rows.
    func leftOut(of marks: [Mark], marked: RowSet, in census: Census) -> RowSet {
        let freed = Set(rowsAtRisk.subtracting(marked).map { census[$0].fingerprint })
        guard !freed.isEmpty else { return RowSet() }
        let freedAddresses = Set(freed.map(\.address))
        let wouldSettle = numbers.filter { number in
            let mark = marks[number]
            guard mark.mayHaveBeenRenamed(inListOf: census.count) else { return freed.contains(mark.fingerprint) }
            return freedAddresses.contains(mark.fingerprint.address)
        }
        return RowSet(wouldSettle)
    }
}
