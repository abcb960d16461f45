import BrowserModel
import Catalog
import Platform
import Support

/// Answers the model's questions about the order of rows, on a thread of its own. A newer question cancels the older.
final class Searcher {
    private let thread: WorkerThreads = WorkerThreads(name: "search", limit: 1)
    private let events: Mailbox<BrowserEvent>
    /// The flag of the latest search.
    private var isCancelled: Locked<Bool> = Locked(false)

    init(wakeUp: WakeUp) {
        events = Mailbox(waking: wakeUp)
    }

    func answer(_ question: OrderQuestion) {
        cancel()
        isCancelled = Locked(false)
        thread.run { [isCancelled, events] in
            do {
                let answer = try question.answer {
                    if isCancelled.current { throw CancellationError() }
                }
                events.send(.orderFound(answer))
            } catch is CancellationError {
                return
            } catch {
                // Keys are held until there is an answer, so there has to be one.
                events.send(.orderFound(question.emptyAnswer))
                events.send(.news(.error(Failure(error).about("the search failed").description)))
            }
        }
    }

    func cancel() {
        isCancelled.withLock { $0 = true }
    }

    func takeEvents() -> [BrowserEvent] {
        events.takeAll()
    }
}
