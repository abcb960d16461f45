import Platform
import Support

extension WebAddress {
    /// As a list would name it: `s3://…` and `hf://…` stay as they are.
    package var written: String { service?.written ?? text }

    package var isOfService: Bool { service != nil }

    package var isOfHub: Bool {
        if case .hub = service?.access { true } else { false }
    }

    /// Where a `Link` header leads, with the same access if it stays on the host.
    package func following(link: String) -> WebAddress? {
        guard var next = resolvingOverHTTP(link) else { return nil }
        if PrivateHeaders.maySee(next, whatWasSentTo: self) { next.service = service }
        return next
    }

    /// Nil for an http(s) address.
    static func service(of text: String) throws -> Service? {
        try BucketPath(text)?.service() ?? HubPath(text)?.service()
    }

    /// A service's keys are like a file's paths, with no escapes and no query.
    static func join(_ reference: String, toFolderOf written: String) -> String {
        var steps = written.split(separator: "/", omittingEmptySubsequences: false).dropLast()
        // The scheme, the gap between its slashes, and the bucket.
        let fewestSteps = 3
        for step in reference.split(separator: "/") where step != "." {
            if step != ".." {
                steps.append(step)
            } else if steps.count > fewestSteps {
                steps.removeLast()
            }
        }
        return steps.joined(separator: "/")
    }
}
