extension Answer {
    static var rightInOtherWays: [Answer] {
        [
            Answer(
                "main-thread", from: .broken,
                [
                    "let photo = transfer.requestAndWait()": "transfer.request { photo in",
                    "    show(photo)": "Task { @MainActor in show(photo) } }",
                ]),
            Answer("cancel", from: .mended, ["if isCancelled { return }": ""]),
            Answer(
                "finish-early", from: .broken,
                ["transfer.request { photo in self.photo = photo }": "photo = transfer.requestAndWait()"]),
            Answer(
                "lifecycle", from: .broken,
                [
                    "lock.withLock { state = .finished }":
                        "willChangeValue(for: \\.isFinished); lock.withLock { state = .finished }; didChangeValue(for: \\.isFinished)"
                ]),
            Answer(
                "copied-class", from: .broken,
                ["super.cancel()\n        finish()": "super.cancel()"]),
            Answer(
                "dependents", from: .mended,
                ["filter.cancel()": "filter.cancel(); filter.removeDependency(download); filter.cancel()"]),
            Answer("table-view", from: .library, [:]),
            Answer(
                "stale-row", from: .broken,
                [
                    "@MainActor\nfinal class RowPainter {": "@MainActor final class RowPainter { var count = 0",
                    "pending[row]?.cancel()": "pending[row]?.cancel(); count += 1; let number = count",
                    "{ self.complete(attempt, row: row) }":
                        "{ if self.count == number { self.complete(attempt, row: row) } }",
                ]),
            Answer(
                "tasks", from: .broken,
                ["await download(server.transfer(of: name))": "try? await server.photo(named: name)"]),
            Answer(
                "long-loop", from: .mended,
                ["try Task.checkCancellation()": "if Task.isCancelled { throw CocoaError(.userCancelled) }"]),
            Answer(
                "slideshow", from: .broken,
                ["        show(photo)": "if Task.isCancelled { return }; show(photo)", "async throws": "async"]),
            Answer(
                "unstructured", from: .broken,
                [
                    "return try await": "return try await withTaskCancellationHandler { try await",
                    "banner.value)": "banner.value) } onCancel: { avatar.cancel(); banner.cancel() }",
                ]),
            Answer(
                "early-cancel", from: .broken,
                ["slot.keep(transfer)": "slot.keep(transfer); if Task.isCancelled { transfer.hangUp() }"]),
            Answer(
                "time-out", from: .broken,
                ["return winner": "group.cancelAll(); return winner"]),
            Answer(
                "stream", from: .broken,
                [
                    "AsyncStream { continuation in": "AsyncStream { continuation in let task =",
                    "        }\n    }\n}":
                        "}\ncontinuation.onTermination = { if $0 == .cancelled { task.cancel() } } } }",
                ]),
            Answer(
                "search", from: .broken,
                [
                    "actor Search {": "actor Search { var latest = \"\"",
                    "guard let photo": "latest = text; guard let photo",
                    "        show(photo)": "if latest == text { show(photo) }",
                ]),
            Answer(
                "serial-order", from: .broken,
                [
                    "transfer.request { _ in log(\"\\(number) later\") }":
                        "queue.isSuspended = true; transfer.request { _ in log(\"\\(number) later\"); queue.isSuspended = false }"
                ]),
            Answer(
                "fan-in", from: .broken,
                [
                    "OperationQueue.main.addOperation(last)": "",
                    "Finished: false)":
                        "Finished: false); queue.addBarrierBlock { OperationQueue.main.addOperation(last) }",
                ]),
            Answer(
                "group", from: .broken,
                [
                    "let group = DispatchGroup()":
                        "let group = DispatchGroup(); let feeder = DispatchQueue(label: \"feeder\")",
                    "DispatchQueue.global().async": "feeder.async",
                ]),
        ]
    }
}
