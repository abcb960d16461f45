extension Answer {
    static var usualMistakes: [Answer] {
        [
            Answer(
                "main-thread", from: .mended, ["downloads.addOperation {": "DispatchQueue.main.async {"],
                failsWith: "still on the main thread"),
            Answer("cancel", from: .flag, [:], failsWith: "the photo under way ran to its end"),
            Answer(
                "finish-early", from: .mended, ["move(to: .finished)\n            return": "return"],
                failsWith: "Cancelled before its turn, it never finished"),
            Answer(
                "lifecycle", from: .mended, ["finish()\n            return": "return"],
                failsWith: "never turned true (cancel: before)"),
            Answer(
                "copied-class", from: .broken, ["super.cancel()\n        finish()": ""],
                failsWith: "isCancelled is false"),
            Answer(
                "dependents", from: .broken, ["download.cancel()": "download.cancel(); filter.cancel()"],
                failsWith: "cancelled too late"),
            Answer(
                "table-view", from: .mended, ["cancel()\n        pending[row] = nil": "cancel()"],
                failsWith: "The row that came back never loaded"),
            Answer(
                "stale-row", from: .mended, ["pending[row] === attempt": "!attempt.isCancelled"],
                failsWith: "isCancelled stayed false"),
            Answer(
                "tasks", from: .broken,
                ["    await withChecked": "if Task.isCancelled { return nil }\nreturn await withChecked"],
                failsWith: "ran to their end"),
            Answer(
                "long-loop", from: .mended, ["try Task.checkCancellation()": "if Task.isCancelled { break }"],
                failsWith: "part of a picture"),
            Answer("slideshow", from: .broken, ["try?": "try"], failsWith: "A missing photo should be a blank"),
            Answer(
                "unstructured", from: .mended,
                ["async let avatar =": "let avatar = try await", "async let banner =": "let banner = try await"],
                failsWith: "one photo after the other"),
            Answer(
                "early-cancel", from: .broken, ["let slot =": "if Task.isCancelled { return nil }; let slot ="],
                failsWith: "only makes the gap smaller"),
            Answer(
                "time-out", from: .broken, ["return winner": "if winner == nil { group.cancelAll() }; return winner"],
                failsWith: "waited out the limit"),
            Answer(
                "stream", from: .broken, ["guard let photo =": "guard !Task.isCancelled, let photo ="],
                failsWith: "came for nobody"),
            Answer("search", from: .mended, ["try Task.checkCancellation()": ""], failsWith: "Look again after"),
            Answer(
                "serial-order", from: .broken, ["transfer.request { _ in log": "transfer.request { _ in }; do { log"],
                failsWith: "should come once the job's photo has"),
            Answer("fan-in", from: .broken, ["Finished: false": "Finished: true"], failsWith: "held its caller"),
            Answer(
                "group", from: .mended, ["queue.maxConcurrentOperationCount = limit": ""], failsWith: "past the limit"),
        ]
    }

    static var moreMistakesAndAccidents: [Answer] {
        [
            Answer("main-thread", from: .broken, ["    show(photo)": "while true {}"], failsWith: "It hung"),
            Answer("cancel", from: .mended, ["super.cancel()": ""], failsWith: "has to call super"),
            Answer("finish-early", from: .mended, ["self.photo = photo": ""], failsWith: "waited, but got nil"),
            Answer("lifecycle", from: .mended, ["func finish()": "func finish("], failsWith: "does not compile"),
            Answer(
                "copied-class", from: .broken, ["cancel()\n        finish()": "cancel(); if isExecuting { finish() }"],
                failsWith: "gave its place away"),
            Answer(
                "dependents", from: .mended, ["filter.cancel()": "filter.removeDependency(download); filter.cancel()"],
                failsWith: "dependency was removed before"),
            Answer(
                "table-view", from: .mended, ["pending[row] === download": "!download.isCancelled"],
                failsWith: "isCancelled stayed false"),
            Answer(
                "tasks", from: .mended, ["transfer.hangUp()": "fatalError(\"my own words\")"],
                failsWith: "Fatal error: my own words"),
            Answer(
                "long-loop", from: .broken, ["for tile in tiles {": "for tile in tiles { if tile == 2 { exit(0) }"],
                failsWith: "ended the program, with status 0"),
            Answer(
                "stream", from: .mended, ["continuation.finish()": ""], failsWith: "the stream never finished"),
            Answer(
                "serial-order", from: .broken,
                ["log(\"\\(number) now\")": "while true { print(String(repeating: \"x\", count: 9999)) }"],
                failsWith: "printed more than the limit"),
        ]
    }
}
