/// A task that a check can look in on. Awaiting one that never ends would tell the learner nothing.
public struct WatchedTask<Value: Sendable>: Sendable {
    fileprivate let task: Task<Void, Never>
    fileprivate let ending: Guarded<Result<Value, any Error>?>

    public var hasEnded: Bool { ending.value != nil }
    public var hasThrown: Bool { hasEnded && value == nil }
    /// What it returned, if it has.
    public var value: Value? { try? ending.value?.get() }

    public func cancel() {
        task.cancel()
    }
}

extension Scene {
    /// Runs the work off the main actor, with a lane on the timeline.
    public func task<Value: Sendable>(
        _ lane: String = "the task", _ work: @escaping @Sendable () async throws -> Value
    ) -> WatchedTask<Value> {
        let ending = Guarded<Result<Value, any Error>?>(nil)
        notes.lane(lane, .running)
        let task = Task.detached { [notes] in
            let result: Result<Value, any Error>
            do {
                result = .success(try await work())
                notes.log("\(lane) returned")
            } catch {
                result = .failure(error)
                notes.log("\(lane) threw \(type(of: error))")
            }
            notes.lane(lane, .done)
            ending.value = result
        }
        return WatchedTask(task: task, ending: ending)
    }
}
