import Catalog
import Formats
import Marks
import Platform
import Support

extension Invocation {
    enum Listing { case all, marked, unmarked }

    private static let listColumns: [RowPrinter.Column] = [.name, .url]

    func list() throws {
        let isWhole: Bool
        switch (marksPath, listing) {
        case (nil, .all): isWhole = try listAll()
        case (let path?, .marked), (let path?, .unmarked): isWhole = try list(byMarksAt: path)
        default: throw UsageError("--marks FILE goes with --marked or --unmarked")
        }
        if !isWhole { throw Console.AlreadyTold() }
    }

    /// Prints rows as they are read, and keeps none. Returns whether every source could be read.
    private func listAll() throws -> Bool {
        var printer = printer
        var printedCount = 0
        return try readSources { batch in
            try printer.print(0..<batch.count, of: RowTable(batch), first: printedCount, byDefault: Self.listColumns)
            printedCount += batch.count
        }
    }

    /// Marks may have moved, so they can only be placed in the whole list.
    private func list(byMarksAt path: String) throws -> Bool {
        let reader = MarksReader(path: path)
        var table = RowTable()
        var allowance = RowAllowance()
        let isWhole = try readSources { batch in
            try allowance.admit(batch)
            table.append(batch)
        }
        let marks = try reader.markedRows(in: table, isWhole: isWhole)
        if marks.notFoundCount > 0 {
            let count = Format.count(marks.notFoundCount, "mark")
            let changed = "the list has changed: \(count) not in it any more"
            Console.tell(isWhole ? changed : "the list is incomplete: \(count) not found in what was read")
        }
        let chosen = listing == .marked ? marks.rows : RowSet(all: table.count).subtracting(marks.rows)
        var printer = printer
        try printer.print(chosen, of: table, byDefault: Self.listColumns)
        return isWhole
    }

    /// Tells of a source that is broken, and goes on to the next. Returns whether there was none.
    private func readSources(into take: @escaping (RowBatch) throws -> Void) throws -> Bool {
        let reader = try listReader(for: .listing)
        var isWhole = true
        for source in try sources() {
            do {
                try reader.read(source) { event in
                    switch event {
                    case .notice(let text): Console.tell("\(source.label): \(text)")
                    case .pause, .rowsOnDemand: break
                    case .fault(let failure):
                        Console.tell(failure.description)
                        isWhole = false
                    case .rows(let batch):
                        try printer.check(RowTable(batch))
                        try take(batch)
                    }
                }
            } catch let failure as Failure {
                Console.tell(failure.description)
                isWhole = false
            }
        }
        return isWhole
    }
}
