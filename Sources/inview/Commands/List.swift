import Formats
import Marks
import Platform
import Support

extension Invocation {
    func list() throws {
        guard (marksPath == nil) == (listsMarked == nil) else {
            throw UsageError("--marks FILE goes with --marked or --unmarked")
        }
        let reader = try listReader()
        var (printer, whole, count, isWhole) = (printer, RowTable(), 0, true)
        for source in try sources() {
            do {
                try reader.read(source) { event in
                    switch event {
                    case .notice(let text): Console.tell("\(source.label): \(text)")
                    case .rows(let batch):
                        var part = RowTable()
                        part.append(batch)
                        try printer.check(part)
                        // Marks may have moved, so they can only be placed in the whole list.
                        if marksPath != nil { return whole.append(batch) }
                        try printer.print(0..<batch.count, of: part, first: count, byDefault: [.name, .url])
                        count += batch.count
                    }
                }
            } catch let failure as Failure {
                Console.tell(failure.description)
                isWhole = false
            }
        }
        if let marksPath {
            let (marked, lost) = try Result { try MarksFile.marks(in: Files.read(marksPath), for: whole) }.mapError {
                Failure($0).about(marksPath)
            }.get()
            if lost > 0 { Console.tell("the list has changed: \(Format.count(lost, "mark")) not in it any more") }
            try printer.print(
                (0..<whole.count).lazy.filter { marked[$0] == listsMarked }, of: whole, byDefault: [.name, .url])
        }
        if !isWhole { throw Console.AlreadyTold() }
    }
}
