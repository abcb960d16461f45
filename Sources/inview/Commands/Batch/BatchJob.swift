import Catalog
import Events
import Formats
import Networking
import Pipeline
import Platform
import Support

/// What a save or a check is to the loop that runs it.
protocol BatchJob: AnyObject {
    /// Whether its work is worth going on with when nobody reads what it prints.
    var outlivesItsReader: Bool { get }
    var hasRoom: Bool { get }
    var isIdle: Bool { get }
    /// When to take its lines even if the wake-up has not rung.
    var nextCheck: Seconds? { get }
    var endedCount: Int { get }
    var hasFailures: Bool { get }
    /// Why it cannot go on, if it cannot.
    var obstacle: Failure? { get }
    var activity: Activity { get }

    func name(of attempt: RowAttempt) -> String
    /// The row at this position of `chosen.indices`, which may be another shard's.
    func add(_ position: Int, of chosen: ChosenRows) throws
    func takeLines() throws -> [BatchLine]
    func cancel()
    /// Returns the summary.
    func finish() -> [String]
}

enum BatchLine {
    /// With its line break.
    case data([UInt8])
    case message(String)

    /// In a message about a row.
    private static let longestName: Int = 80
    private static let longestAddress: Int = 200

    static func failure(of row: Row, at index: RowIndex, reason: String) -> BatchLine {
        let address = WebAddress.withoutLogin(row.address).prefix(longestAddress)
        return .message("row \(index + 1), \(row.name.prefix(longestName)) (\(address)): \(reason)")
    }
}

extension Invocation {
    /// The job is made only once there is a row, so that a bad list leaves no folder behind.
    func runBatch(_ makeJob: @escaping (PipelineSettings, WakeUp) throws -> any BatchJob) throws {
        let wakeUp = try WakeUp()
        let selection = try selection(printing: printer)
        let reader = try listReader(for: .saving, selecting: selection)
        let loader = SelectionLoader(try sources(), reader: reader, selection: selection, wakeUp: wakeUp)
        var settings = try pipelineSettings()
        settings.containers = reader.shelf
        try BatchRun(loader: loader, wakeUp: wakeUp) { try makeJob(settings, wakeUp) }.run()
    }
}
