import Foundation
import Networking
import Support

/// Words that a row must all have, in its name or address. A word with a capital in it must match in case too.
package struct Query: Equatable, Sendable {
    private struct Word: Equatable {
        let bytes: [UInt8]
        let keepsCase: Bool
    }

    private let words: [Word]

    package init(_ text: String) {
        let buffer = ByteBuffer()
        words = text.split(whereSeparator: \.isWhitespace).map { word in
            let keepsCase = word.contains(where: \.isUppercase)
            for scalar in word.unicodeScalars { Folding.append(scalar, keepingCase: keepsCase, to: buffer) }
            return Word(bytes: buffer.take(), keepsCase: keepsCase)
        }.filter { !$0.bytes.isEmpty }
    }

    package var isEmpty: Bool { words.isEmpty }

    /// The matching rows from an index on.
    package func matches(in table: RowTable, from first: Int = 0, checkpoint: Checkpoint) throws -> [UInt32] {
        var found: [UInt32] = []
        let buffer = ByteBuffer()
        let groups = Dictionary(grouping: words, by: \.keepsCase).map { (keepsCase: $0, words: $1.map(\.bytes)) }
        for (batch, start) in zip(table.batches, table.starts) where start + batch.count > first {
            try checkpoint()
            let offsets = max(0, first - start)..<batch.count
            var candidates = offsets.map { UInt32(start + $0) }
            batch.bytes.withUnsafeBytes { bytes in
                for (keepsCase, words) in groups {
                    candidates.removeAll { row in
                        let entry = batch.entries[Int(row) - start]
                        Self.fold(
                            name: bytes.part(entry.name.range), address: bytes.part(entry.address.range), keepsCase,
                            into: buffer)
                        return !words.allSatisfy { buffer.bytes.find($0) != nil }
                    }
                }
            }
            found += candidates
        }
        return found
    }

    /// Which of these characters are part of a match.
    package func highlights(in text: [Unicode.Scalar]) -> Set<Int> {
        var found: Set<Int> = []
        for word in words {
            let buffer = ByteBuffer()
            var owners: [Int] = []
            for (index, scalar) in text.enumerated() where scalar != "\0" {
                Folding.append(scalar, keepingCase: word.keepsCase, to: buffer)
                owners += repeatElement(index, count: buffer.count - owners.count)
            }
            var next = 0
            while let offset = buffer.bytes.rest(from: next).find(word.bytes) {
                found.formUnion(owners[next + offset]...owners[next + offset + word.bytes.count - 1])
                next += offset + word.bytes.count
            }
        }
        return found
    }

    @inline(__always)
    private static func fold(name: RawBytes, address: RawBytes, _ keepsCase: Bool, into buffer: ByteBuffer) {
        buffer.count = 0
        Folding.append(name, keepingCase: keepsCase, to: buffer)
        buffer.append(0x0A)
        // Any short word is somewhere in a picture's base64.
        if address.count > 64, address.part(0..<5).spells("data:") { return }
        Folding.append(address, keepingCase: keepsCase, to: buffer)
        guard address.find("%") != nil else { return }
        buffer.append(0x0A)
        PercentEscapes.decode(address).withUnsafeBytes { Folding.append($0, keepingCase: keepsCase, to: buffer) }
    }
}

extension RawBytes {
    @inline(__always)
    fileprivate func find(_ word: [UInt8]) -> Int? {
        var next = 0
        while let baseAddress,
            let found = part(0..<Swift.max(0, count - word.count + 1)).find(word[0].scalar, from: next)
        {
            if self[found + word.count - 1] == word[word.count - 1], memcmp(baseAddress + found, word, word.count) == 0
            {
                return found
            }
            next = found + 1
        }
        return nil
    }
}
