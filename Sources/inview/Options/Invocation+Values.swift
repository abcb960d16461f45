import BrowserModel
import Platform
import Support

/// The flags whose values take more than a line to check. Each throws what would have been right.
extension Invocation {
    /// Short enough to read off the screen and type again.
    private static let randomSeeds: ClosedRange<Int> = 1...9999

    mutating func trust(certificatesAt path: String) throws {
        guard (try? Files.openRegular(path)) != nil else { throw UsageError("a file that can be read") }
        pipeline.network.certificateFile = path
    }

    mutating func addHeader(_ line: String) throws {
        let name = line.utf8.prefix { $0.isLetter || $0.isDigit || "-_.".utf8.contains($0) }
        let hasColon = line.utf8.dropFirst(name.count).first == UInt8(ascii: ":")
        let hasControls = line.utf8.contains { $0 < UInt8(ascii: " ") && $0 != UInt8(ascii: "\t") }
        guard !name.isEmpty, hasColon, !hasControls else { throw UsageError("one line of the form 'Name: value'") }
        pipeline.network.privateHeaders.lines.append(line)
    }

    mutating func printColumns(named text: String) throws {
        let names = text.split(separator: ",", omittingEmptySubsequences: false)
        let columns = names.compactMap { RowPrinter.Column(rawValue: $0.trimmed) }
        let mixesRecord = columns.contains(.record) && columns.count > 1
        guard columns.count == names.count, !mixesRecord else {
            throw UsageError("any of name,url,index, or record alone")
        }
        printer.columns = columns
    }

    mutating func lookAhead(screens text: String) throws {
        if text.isEmpty {
            screensAhead = 1
        } else if let screens = Int(text), (0...LookAhead.screenLimit).contains(screens) {
            screensAhead = screens
        } else {
            throw UsageError("a whole number of screens from 0 to the limit of \(LookAhead.screenLimit)")
        }
    }

    mutating func shuffle(seed text: String) throws {
        if text.isEmpty {
            shuffleSeed = Int.random(in: Self.randomSeeds)
        } else if let seed = Int(text) {
            shuffleSeed = seed
        } else {
            throw UsageError("a whole number")
        }
    }
}
