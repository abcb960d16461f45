/// A screenful of the list, as Page Down reaches it.
struct Page {
    let rows: Range<Int>

    /// The first has the number 0.
    init(_ number: Int) {
        let first = number * Bench.rowsInView
        rows = first..<first + Bench.rowsInView
    }
}
