import Support

/// Tables whose cells have the delimiter in them, and no quotes to say so.
extension TableScanner {
    enum Splitting {
        case atEachDelimiter
        /// An address keeps the delimiters that are plainly its own, and so many of those that are unclear.
        case keepingAddresses(unclear: Int)
        /// Two cells with a space between: a picture's path, and all the rest.
        case afterPath
        /// Two cells with a space between: a word, and all the rest.
        case afterFirstWord

        @inline(__always)
        var isPlain: Bool {
            if case .atEachDelimiter = self { true } else { false }
        }
    }

    /// For a record with too many cells: a scanner that gets the right number, by leaving an address its delimiters.
    func keepingAddresses(in record: RawBytes, cutInto cellCount: Int, toGet wanted: Int) -> TableScanner? {
        guard cellCount > wanted, splitting.isPlain, !isTabSeparated else { return nil }
        for unclear in 0...min(cellCount - wanted, TableLayout.mostUnclearDelimiters) {
            let careful = TableScanner(delimiter: delimiter, splitting: .keepingAddresses(unclear: unclear))
            var count = 0
            _ = careful.scanRecord(in: record, from: 0, isAtEnd: true) { _ in count += 1 }
            if count == wanted { return careful }
        }
        return nil
    }

    /// `line` runs from the cell's start to the end of its line.
    func lengthOfCell(startingWith line: RawBytes, isFirst: Bool) -> Int {
        switch splitting {
        case .atEachDelimiter: nextDelimiter(in: line, from: 0)
        case .keepingAddresses(let unclear): lengthOfAddress(startingWith: line, keepingUnclear: unclear)
        case .afterPath: isFirst ? lengthOfPath(startingWith: line) : line.count
        case .afterFirstWord: isFirst ? nextDelimiter(in: line, from: line.skippingSpace(from: 0)) : line.count
        }
    }

    private func nextDelimiter(in line: RawBytes, from start: Int) -> Int {
        line.find(delimiter.scalar, from: start) ?? line.count
    }

    private func lengthOfAddress(startingWith line: RawBytes, keepingUnclear: Int) -> Int {
        var end = nextDelimiter(in: line, from: 0)
        var unclearLeft = keepingUnclear
        for _ in 0..<AddressBreak.mostInOneAddress {
            guard end < line.count, let found = AddressBreak(in: line, at: end) else { break }
            let meaning = found.meaning
            if meaning == .unclear { unclearLeft -= 1 }
            if meaning == .endsAddress || unclearLeft < 0 { break }
            end = nextDelimiter(in: line, from: end + 1)
        }
        return end
    }

    /// Up to the first word that ends like a picture. A line without one, such as the header, has its first word.
    private func lengthOfPath(startingWith line: RawBytes) -> Int {
        let firstWordEnd = nextDelimiter(in: line, from: line.skippingSpace(from: 0))
        var start = 0
        while start < line.count {
            let end = nextDelimiter(in: line, from: start)
            if line.part(start..<end).trimmed.text.withoutIndex.isNamedLikePicture { return end }
            start = end + 1
        }
        return firstWordEnd
    }
}
