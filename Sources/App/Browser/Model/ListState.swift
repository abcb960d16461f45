import Formats
import Support

/// The list, as far as it has been read.
struct ListState {
    private(set) var rows: RowTable = RowTable()
    private(set) var isLoading: Bool = true
    private(set) var notices: [String] = []
    private(set) var failures: [Failure] = []
    let loader: ListLoader

    init(loader: ListLoader) {
        self.loader = loader
        loader.start()
    }

    /// Why there is nothing to show, once that is certain.
    var fatalFailure: Failure? { isLoading || rows.count > 0 ? nil : failures.first }
    var canRetry: Bool { loader.sources.allSatisfy(\.isRemote) }

    mutating func takeUpdates() {
        for update in loader.takeUpdates() {
            switch update {
            case .read(.rows(let batch)): rows.append(batch)
            case .read(.notice(let text)): notices.append(text)
            case .failed(let failure): failures.append(failure)
            case .finished: isLoading = false
            }
        }
    }
}
