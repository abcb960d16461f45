import BrowserModel
import Formats
import Platform
import Support

/// The flags whose values take more than a line to check. Each throws what would have been right.
extension Invocation {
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
        let names = try Self.names(in: text)
        guard names.count == 1 || !names.contains("record") else {
            throw UsageError("fields, or record alone")
        }
        printer.names = names
    }

    /// Several must all hold. An empty one takes back those before it.
    mutating func addCondition(_ text: String) {
        conditions = text.isEmpty ? [] : conditions + [text]
        // A line break ends any comment.
        view.condition = conditions.count > 1 ? conditions.map { "(\($0)\n)" }.joined(separator: " and ") : text
    }

    mutating func label(with text: String) throws {
        let labels = try Self.names(in: text)
        guard labels.count <= ViewOptions.mostLabels else {
            throw UsageError("no more than the limit of \(ViewOptions.mostLabels) labels, one for each key")
        }
        guard Set(labels).count == labels.count, labels.allSatisfy({ $0 == $0.harmless }) else {
            throw UsageError("labels that differ, with no control characters")
        }
        view.labels = labels
    }

    mutating func takeShard(_ text: String) throws {
        let numbers = text.split(separator: "/", omittingEmptySubsequences: false).map { Int($0.trimmed) }
        guard numbers.count == 2, let number = numbers[0], let count = numbers[1], number >= 1, number <= count else {
            throw UsageError("K/N, with K from 1 to N")
        }
        shard = Shard(number: number, count: count)
    }

    mutating func bind(_ text: String) throws {
        guard let userKey = UserKey(text) else {
            throw UsageError("KEY:COMMAND, where KEY is a character other than q and ?, or such as ctrl-e")
        }
        userKeys.removeAll { $0.key == userKey.key }
        userKeys.append(userKey)
    }

    static func names(in text: String) throws -> [String] {
        let names = text.split(separator: ",", omittingEmptySubsequences: false).map(\.trimmed)
        guard !names.contains("") else { throw UsageError("names with commas between") }
        return names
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
            view.shuffling = .random
        } else if let seed = Int(text) {
            view.shuffling = .seed(seed)
        } else {
            throw UsageError("a whole number")
        }
    }
}
