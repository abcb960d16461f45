import Harness
import Imaging
import Platform
import Testing

@testable import Fixtures

/// Progressive files from a real server, with no preview pane to want the rest of them.
struct PartsTests {
    @Test(arguments: Nginx.HTTPVersion.allCases)
    func pagingTakesOneShortRequestARowAndLosesNoConnection(version: Nginx.HTTPVersion) throws {
        let workspace = try Workspace()
        let padding = [UInt8](repeating: 0, count: 500_000)
        for number in 1...36 {
            let bitmap = Bitmap(size: PixelSize(1600, 1200), filledWith: TestSite.pixel(number))
            try workspace.write("site/\(number).jpg", try bitmap.jpeg(quality: 95, progressive: true) + padding)
        }
        let nginx = try Nginx(in: workspace, speaking: version)
        let list = try workspace.write("list", lines: (1...36).map { "row \($0).\t" + nginx.url("/\($0).jpg") })

        let session = try TerminalSession(
            [Workspace.binary, list, "--cacert", nginx.certificate], in: workspace, columns: 100)
        for first in [1, 13, 25] {
            try session.waitForPictures(first...first + 11)
            try session.press(TerminalSession.pageDown)
        }
        try waitUntil("nginx has logged every row") { Set(nginx.requests.map(\.path)).count == 36 }
        #expect(nginx.requests.count == 36)
        #expect(Set(nginx.requests.map(\.status)) == ["206"])
        #expect(Set(nginx.requests.map(\.connection)).count <= (version == .http2 ? 1 : 6))
    }
}
