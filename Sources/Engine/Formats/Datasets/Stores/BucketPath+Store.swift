import Networking
import Support

/// S3's `ListObjectsV2`.
extension BucketPath: Store {
    private struct Page {
        var keys: [String] = []
        var nextToken: String?
    }

    var path: String { key }

    func list(prefix: String, network: NetworkSettings, take: ([String]) throws -> Void) throws {
        var token: String?
        var tokensSeen: Set<String> = []
        repeat {
            let page = try Self.page(in: Stores.fetch(listing(of: prefix, after: token), network: network).bytes)
            try take(page.keys)
            token = page.nextToken
            if let token, !tokensSeen.insert(token).inserted { throw Stores.endless }
        } while token != nil
    }

    private static func page(in xml: [UInt8]) throws -> Page {
        guard xml.withUnsafeBytes(XMLScanner.rootName)?.lowercased() == "listbucketresult" else {
            throw Failure("the reply is no listing of a bucket; see AWS_ENDPOINT_URL")
        }
        var page = Page()
        var text = ""
        var isEscaped = false
        var isTruncated = false
        try Markup.xml.parse(ListInput(MemorySource(xml))) { event in
            switch event {
            case .open: text = ""
            case .text(let more): text += more
            case .close("key"): page.keys.append(text)
            case .close("nextcontinuationtoken") where !text.isEmpty: page.nextToken = text
            case .close("encodingtype"): isEscaped = text == "url"
            case .close("istruncated"): isTruncated = text == "true"
            case .close: break
            }
        }
        guard !isTruncated || page.nextToken != nil else {
            throw Failure("the listing is cut off, with no way to go on")
        }
        if !isTruncated { page.nextToken = nil }
        // As in a form, a plus stands for a space.
        if isEscaped {
            page.keys = page.keys.map { String(utf8: PercentEscapes.decode($0.replacing("+", with: " ").utf8)) }
        }
        return page
    }
}
