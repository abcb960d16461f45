import Formats

extension Invocation {
    /// Prints rows as they are read. It tells of a source that is broken, and goes on to the next.
    func list() throws {
        var printer = printer.printing(byDefault: ["name", "url"])
        let selection = try selection(printing: printer)
        var isWhole = true
        try listReader(for: .listing, selecting: selection).select(selection, from: sources()) { event in
            switch event {
            case .rows(let chosen): try printer.print(chosen.ownIndices, of: chosen.rows, fields: chosen.printed)
            case .notice(let text, let source?): Console.tell("\(source.label): \(text)")
            case .notice(let text, nil): Console.tell(text)
            case .fault(let failure):
                Console.tell(failure.description)
                isWhole = false
            case .pause: break
            }
        }
        if !isWhole { throw Console.AlreadyTold() }
    }
}
