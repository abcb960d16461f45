import PhotoLists
import Support

extension Invocation {
    func list() throws {
        let reader = try listReader()
        var isWhole = true
        for source in try sources() {
            do {
                try reader.read(source) { event in
                    switch event {
                    case .notice(let text): Console.tell("\(source.label): \(text)")
                    case .rows(let batch):
                        try Console.print((0..<batch.count).map { batch[$0].listLine }.joined(separator: "\n"))
                    }
                }
            } catch let failure as Failure {
                Console.tell(failure.description)
                isWhole = false
            }
        }
        if !isWhole { throw Console.AlreadyTold() }
    }
}

extension Row {
    var listLine: String { name.harmless + "\t" + address.harmless }
}
