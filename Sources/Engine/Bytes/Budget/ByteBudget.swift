import Platform
import Support

/// One budget for the bytes of pictures, from a server or the disk, from their arrival until their filter is done.
///
/// A small body needs no room, so large ones never hold it up. A large one claims room for all of itself, unless it
/// only drips. If there is none it stops, and is called when there is.
final class ByteBudget: Sendable {
    enum Verdict: Equatable {
        case small
        /// The body may grow to this size.
        case granted(Int)
        case refused
    }

    /// One body's place in the budget. Letting go of it gives its room back.
    final class Share: Sendable {
        private let id: Int
        private let budget: ByteBudget
        private let pace: Locked<Pace> = Locked(Pace())

        fileprivate init(id: Int, in budget: ByteBudget) {
            self.id = id
            self.budget = budget
        }

        deinit {
            budget.change { [id] state in state.claims.remove(id) }
        }

        /// Call it whenever the body has grown. It may be refused later, when an older one needs the room.
        func claim(having count: Int, of total: Int?, at now: Seconds = Uptime.now) -> Verdict {
            guard count > budget.largestSmallBody else { return .small }
            pace.withLock { $0.note(count: count, at: now) }
            let isDripping = pace.current.isDripping
            return budget.change { state in
                let fullSize = total ?? ByteBudget.guessSize(having: count, claimed: state.claims.size(of: id))
                let size = isDripping ? count : fullSize
                state.claims.ask(for: size, id: id)
                return state.claims.isWaiting(id) ? .refused : .granted(size)
            }
        }

        /// After a refusal. The call comes on another thread, and also if the share has gone meanwhile.
        func whenThereIsRoom(_ call: @escaping @Sendable () -> Void) {
            pace.withLock { $0 = Pace() }
            budget.change { $0.callsWhenRoom[id] = call }
        }

        /// The body has ended, or was left, at this size.
        func settle(at size: Int) {
            budget.change { $0.claims.settle(at: size, id: id) }
        }
    }

    private struct State {
        var claims: Claims
        var callsWhenRoom: [Int: @Sendable () -> Void] = [:]
        var lastID: Int = 0
    }

    /// The largest picture, and a screenful from a camera beside it.
    static let usualSize: Int = 256_000_000
    static let notice: String = "waiting for larger pictures"
    /// Nearly every picture on the web is smaller. With more downloads than usual, each gets less.
    private static let usualSmallBody: Int = 4_000_000
    private static let usualConcurrency: Int = 6
    /// A body of unknown length that is larger than any camera's JPEG may be as large as any picture.
    private static let largestUsualBody: Int = 32_000_000
    /// Ten bodies that were refused at their first claim fit in a sixth of the usual size.
    private static let pausedDivisor: Int = 6

    /// What paused downloads may hold between them, beside the budget.
    let roomForPaused: Int
    private let largestSmallBody: Int
    private let threads: WorkerThreads
    private let state: Locked<State>

    init(size: Int, concurrency: Int, threads: WorkerThreads) {
        largestSmallBody = Self.usualSmallBody * Self.usualConcurrency / max(concurrency, Self.usualConcurrency)
        roomForPaused = size / Self.pausedDivisor
        self.threads = threads
        state = Locked(State(claims: Claims(budget: size)))
    }

    func makeShare() -> Share {
        state.withLock { state in
            state.lastID += 1
            return Share(id: state.lastID, in: self)
        }
    }

    /// A guess grows in long steps, because each may be refused and cost what has arrived.
    private static func guessSize(having count: Int, claimed: Int) -> Int {
        if count <= claimed { return claimed }
        return count > largestUsualBody ? Limits.pictureBytes : 2 * count
    }

    /// Runs the body with the lock held, and then calls those for whom it has made room.
    private func change<Value>(_ body: (inout State) -> Value) -> Value {
        var dueCalls: [@Sendable () -> Void] = []
        let value = state.withLock { state in
            let value = body(&state)
            state.claims.admitWaiting()
            for (id, call) in state.callsWhenRoom where !state.claims.isWaiting(id) {
                state.callsWhenRoom[id] = nil
                dueCalls.append(call)
            }
            return value
        }
        // Room is often given back under the very lock that a call needs.
        for call in dueCalls { threads.run(call) }
        return value
    }
}
