import Requests

enum Cancel {
    static func run(_ version: Version, _ lab: Lab) throws -> [String] {
        let list = try FlungList(in: lab)
        let policies = version == .broken ? broken : mended
        var table = [FlungList.heading]
        for policy in policies {
            let line = try list.measure(policy) { try fling(list, lab) }
            table.append(line)
        }
        return table
    }

    // MARK: Broken

    /// keep never calls cancel(). flag calls it, but nothing listens.
    static let broken: [Policy] = [.keep, .flag]

    // MARK: Mended

    /// Under the last one, a download says how to interrupt it:
    /// onCancel(subscription.cancel)
    static let mended: [Policy] = [.keep, .flag, .cancel]

    // MARK: Both

    /// The same fling for each policy, through inview's own pipeline.
    static func fling(_ list: FlungList, _ lab: Lab) throws {
        for page in 0..<lab.settings.jobs {
            try list.show(page: page, forBeats: 0.25)
        }
        // The user lets go, and waits for the pictures.
        try list.showUntilFinished(page: lab.settings.jobs)
    }
}
