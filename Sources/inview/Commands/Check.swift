import Batch

extension Invocation {
    /// A header is so short that its wait is all round trips, and more at once cost a server little.
    private static let headersAtOnce: Int = 16

    func check() throws {
        try runBatch { settings, wakeUp in
            var settings = settings
            settings.maxDownloads = maxDownloads ?? Self.headersAtOnce
            // A copy says nothing of whether a link is alive.
            settings.cache = nil
            let checker = Checker(isWhole: checksWholeFiles, settings: settings, wakeUp: wakeUp)
            return CheckBatch(checker, isWhole: checksWholeFiles, printer: printer)
        }
    }
}
