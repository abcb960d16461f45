import Support

package enum SelectionEvent {
    case rows(ChosenRows)
    /// A remark on the selection as a whole has no source.
    case notice(String, about: Source?)
    /// A source or a part of one is broken, and the reading goes on after it.
    case fault(Failure)
    /// Reading on is dear, so whoever takes this may wait until more rows are wanted.
    case pause(chosenCount: Int)
}

extension ListReader {
    /// Reads the sources one after another, and delivers the rows that the selection lets through.
    package func select(
        _ selection: Selection, from sources: [Source], deliver: @escaping (SelectionEvent) throws -> Void
    ) throws {
        let selector = RowSelector(selection, deliver: deliver)
        var isWhole = true
        func report(_ failure: Failure) throws {
            isWhole = false
            try deliver(.fault(failure))
        }
        for source in sources {
            do {
                try read(source) { event in
                    switch event {
                    case .rows(let batch): try selector.take(batch)
                    case .notice(let text): try deliver(.notice(text, about: source))
                    case .fault(let failure): try report(failure)
                    case .pause: try deliver(.pause(chosenCount: selector.chosenCount))
                    case .rowsOnDemand: break
                    }
                }
            } catch let failure as Failure {
                try report(failure)
            }
        }
        try selector.finish(isWhole: isWhole)
    }
}
