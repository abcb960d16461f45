import Bytes
import Support

/// One reader's hold on a page. Letting go of it cancels what only this reader had sent for.
final class PageView {
    let page: Page
    let bytes: RawBytes
    private let reading: Reading
    private var readAhead: ReadAhead
    private var likelyShare: Double = 0
    @exclusivity(unchecked) private var filledCount: Int = 0

    init(_ page: Page, in file: any SeekableFile, for reading: Reading) {
        self.page = page
        self.reading = reading
        bytes = page.bytes
        readAhead = ReadAhead(in: file)
    }

    /// Sends for as much of the page as is likely to be needed. A value's true place shows once all before it is here.
    func expect(share: Double) {
        likelyShare = share
        readAhead.expect(page.likelyRange(forShare: likelyShare), for: reading)
    }

    /// Waits until the bytes before this offset are here.
    @inline(__always)
    func need(upTo end: Int) throws {
        if end > filledCount { try fill(upTo: end) }
    }

    private func fill(upTo end: Int) throws {
        filledCount = try page.fill(upTo: end, likelyShare: likelyShare, through: &readAhead, for: reading)
    }
}
