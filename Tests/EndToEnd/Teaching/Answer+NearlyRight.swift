extension Answer {
    /// Each gets through the scene that its lesson shows.
    static var nearlyRight: [Answer] {
        [
            Answer(
                "finish-early", from: .mended,
                [
                    "self.photo = photo\n": "",
                    "self.move(to: .finished)": "self.move(to: .finished); self.photo = photo",
                ],
                failsWith: "photo"),
            Answer(
                "table-view", from: .mended, ["pending[row]?.cancel()": "queue.cancelAllOperations()"],
                failsWith: "Cancel only the row that leaves"),
            Answer(
                "tasks", from: .mended, ["name)) }": "name)) }; _ = await group.next()"],
                failsWith: "at the same time"),
            Answer(
                "long-loop", from: .broken, ["sharpen(tile))": "sharpen(tile)); try Task.checkCancellation()"],
                failsWith: "already cancelled"),
            Answer(
                "unstructured", from: .broken,
                [
                    "return try await Profile(avatar: avatar.value,":
                        "let first = try await withTaskCancellationHandler { try await avatar.value } onCancel: { avatar.cancel(); banner.cancel() }\nreturn try await Profile(avatar: first,"
                ], failsWith: "did not reach the banner"),
            Answer(
                "time-out", from: .mended, ["for: limit": "for: .milliseconds(300)"],
                failsWith: "Within the limit, it should return the photo"),
            Answer(
                "search", from: .broken,
                [
                    "actor Search {": "actor Search { var longest = 0",
                    "guard let photo": "longest = max(longest, text.count); guard let photo",
                    "        show(photo)": "if text.count == longest { show(photo) }",
                ], failsWith: "After a backspace"),
            Answer(
                "serial-order", from: .broken, ["later\") }": "later\") }; Thread.sleep(forTimeInterval: 1)"],
                failsWith: "after a fixed time"),
            Answer(
                "fan-in", from: .mended, ["in parts {": "in parts.suffix(1) {"], failsWith: "did not wait for \"I\""),
            Answer(
                "group", from: .broken,
                [
                    "DispatchQueue.global().async": "Task.detached", "places.wait()": "park(at: places)",
                    "import Foundation": "import Foundation\nfunc park(at places: DispatchSemaphore) { places.wait() }",
                ], failsWith: "Other work never got a thread"),
            // These two only look wrong.
            Answer(
                "lifecycle", from: .broken,
                [
                    "    override var": "    // override var", "override func start() {": "func unused() {",
                    "override func cancel() {":
                        "override func main() { _ = transfer.requestAndWait() }\noverride func cancel() {",
                ]),
            Answer(
                "dependents", from: .broken,
                [
                    "filter.addDependency(download)": "", "        filters.addOperation(filter)\n": "",
                    "withExtendedLifetime(filter) {": "if !download.isCancelled { filters.addOperation(filter) }; do {",
                ]),
        ]
    }
}
