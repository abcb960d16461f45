import Demo
import Graphics
import Pipeline
import Platform
import Requests
import Support

/// A list that nobody looks at: the real pipeline, scrolled by a script, with a server that counts for itself.
final class FlungList {
    static let heading: String = line(["policy", "time to picture", "bytes wasted", "server sent", "hang-ups"])
    private static let figureWidths: [Int] = [18, 15, 14, 12]
    private static let pageRows: Int = 5
    private static let options: RenderOptions = RenderOptions(
        box: CellSize(columns: 8, rows: 3), filter: .sepia, display: Display(colors: .direct, isUnicode: true))

    private let lab: Lab
    private let server: LoopbackServer
    private let pipeline: Pipeline
    private var timeToPicture: Seconds = 0
    private var inView: [PictureRequest] = []

    init(in lab: Lab) throws {
        self.lab = lab
        server = try Lab.server(photosPerBeat: 6, beat: lab.settings.beat)
        var settings = PipelineSettings()
        settings.settle = 0
        settings.maxDownloads = lab.settings.concurrency
        settings.network = Lab.network
        pipeline = Pipeline(settings: settings, wakeUp: try WakeUp(), observer: lab.events.send)
    }

    deinit {
        pipeline.stop()
    }

    func show(page: Int, forBeats beats: Double) throws {
        try show(page: page, beats: beats) { false }
    }

    func showUntilFinished(page: Int) throws {
        let start = Uptime.now
        try show(page: page, beats: .infinity) { pipeline.isSettled }
        timeToPicture = Uptime.now - start
    }

    /// Runs the script from a clean start, and returns its line of the table.
    func measure(_ policy: Policy, script: () throws -> Void) throws -> String {
        let earlier = server.visits.count
        pipeline.switchPolicy(to: policy, afresh: true)
        try script()
        try lab.wait {
            pipeline.show(inView)
            return pipeline.activity.open.isEmpty && !server.visits.contains(where: \.isOpen)
        }
        let visits = server.visits.dropFirst(earlier)
        let sent = visits.map(\.bytesSent).reduce(0, +)
        let hangUps = visits.count { $0.hungUp != nil }
        lab.log("\(policy): the last page took \(Format.duration(timeToPicture))")
        return Self.line([
            "\(policy)", Format.duration(timeToPicture), Format.bytes(pipeline.activity.unseen.bytes),
            Format.bytes(sent), "\(hangUps) of \(visits.count)",
        ])
    }

    private func show(page: Int, beats: Double, until isOver: () -> Bool) throws {
        let firstRow = page * Self.pageRows
        inView = (firstRow..<firstRow + Self.pageRows).map { row in
            let address = server.url(DemoSite.path(ofPhoto: row))
            return PictureRequest(key: WorkKey(row: row), picture: .web(address), options: Self.options)
        }
        try lab.wait(beats: beats) {
            pipeline.show(inView)
            return isOver()
        }
    }

    private static func line(_ cells: [String]) -> String {
        var line = cells[0].padded(to: 6)
        for (figure, width) in zip(cells.dropFirst(), figureWidths) { line += figure.padded(to: width, onLeft: true) }
        return line
    }
}
