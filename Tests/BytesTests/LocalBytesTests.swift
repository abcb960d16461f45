import Catalog
import Demo
import Fixtures
import Harness
import Imaging
import Platform
import Support
import Testing

@testable import Bytes

final class LocalBytesTests {
    let store = ByteStore(network: .direct, cache: nil)
    let workspace: Workspace

    init() throws {
        workspace = try Workspace()
    }

    deinit {
        store.stop()
    }

    func text(of picture: PictureRef) throws -> String {
        try Listener(to: picture, in: store).text()
    }

    @Test func aFileIsReadAsItIsNow() throws {
        let file = PictureRef.file(try workspace.write("a.png", "old".utf8))
        #expect(try text(of: file) == "old")
        #expect(store.held(file, portion: .whole) == nil)
        try workspace.write("a.png", "newer".utf8)
        #expect(try text(of: file) == "newer")
    }

    @Test func aThumbnailReadsOnlyTheStartOfAFile() throws {
        let photo = try Landscape(1).bitmap(size: PixelSize(320, 240)).jpeg(progressive: true)
        let path = try workspace.write("a.jpg", photo + repeatElement(0, count: 500_000))
        let payload = try Listener(to: .file(path), portion: .fitting(PixelSize(16, 16)), in: store).payload()
        #expect(payload.bytes.count == 131_072)
        #expect(!payload.isWhole)
    }

    @Test func whatCannotBeReadSaysWhy() {
        #expect(throws: Failure("no such file or directory")) { try text(of: .file(workspace.path("gone.png"))) }
        #expect(throws: Failure("not a URL, and no such file")) { try text(of: .file(workspace.path("NO URL"))) }
        #expect(throws: Failure("no address")) { try text(of: .invalid(reason: "no address")) }
    }

    @Test func aReadThatIsCancelledWhileItWaitsGivesNothing() throws {
        let threads = WorkerThreads(name: "test", limit: 1)
        let budget = ByteBudget(size: ByteBudget.usualSize, concurrency: 6, threads: threads)
        let local = LocalBytes(budget: budget, threads: threads)
        defer { local.stop() }
        let isOpen = Locked(false)
        threads.run { try? waitUntil("the read is cancelled") { isOpen.current } }
        let listener = Listener(to: .inline("data:,a"), in: local)
        listener.subscription.cancel()
        isOpen.withLock { $0 = true }
        #expect(throws: CancellationError.self) { try listener.payload() }
    }

    @Test(arguments: [
        "data:,a%20b%2Cc", "data:image/png;base64,YSBiLGM=", "data:;BASE64,YSBiLGM", "data:;base64,YS Bi\nLG M=",
        "data:;base64,YSBiLGM%3D", "data:;base64,YSBiLGM===",
    ])
    func aDataURLHoldsItsBytes(url: String) throws {
        #expect(try text(of: .inline(url)) == "a b,c")
    }

    @Test(arguments: ["YS*iLGM=", "YS-_", "YSBié"]) func invalidBase64IsRefused(digits: String) {
        #expect(throws: Failure("a data: URL with invalid base64")) { try text(of: .inline("data:;base64," + digits)) }
    }

    @Test func aDataURLNeedsAComma() {
        #expect(throws: Failure("a data: URL without a comma")) { try text(of: .inline("data:image/png")) }
    }
}
