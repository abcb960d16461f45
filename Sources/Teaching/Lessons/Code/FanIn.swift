import Foundation
import Platform
import Support
import ViewportKit

enum FanIn {
    static func run(_ version: Version, _ lab: Lab) throws -> [String] {
        let words = Sentence(lab)
        let start = Uptime.now
        let all = version == .broken ? unordered(words, lab) : joined(words, lab)
        let queue = OperationQueue.named("fan", width: lab.settings.concurrency)
        queue.addOperations(all, waitUntilFinished: false)
        if lab.settings.text(of: .wait) == "yes" {
            queue.waitUntilAllOperationsAreFinished()
        }
        lab.log("the caller goes on")
        try lab.wait { all.allSatisfy(\.isFinished) }
        let time = Format.duration(Uptime.now - start)
        return [
            "It printed \"\(words.printed)\".",
            "The words took \(Format.count(words.rounds, "beat")), \(time).",
        ]
    }

    // MARK: Both

    static func parts(_ words: Sentence, _ lab: Lab) -> [Operation] {
        let asynchronous = ["I", "Love"].map { word in
            ClosureOperation { words.addLater(word, then: $0) }
        }
        let synchronous = BlockOperation { words.addSlowly("U") }
        return asynchronous + [synchronous]
    }

    // MARK: Broken

    static func unordered(_ words: Sentence, _ lab: Lab) -> [Operation] {
        let last = BlockOperation { words.print() }
        // Nothing says that it has to come last.
        return [last] + parts(words, lab)
    }

    // MARK: Mended

    static func joined(_ words: Sentence, _ lab: Lab) -> [Operation] {
        let last = BlockOperation { words.print() }
        let parts = parts(words, lab)
        for part in parts { last.addDependency(part) }
        return [last] + parts
    }
}
