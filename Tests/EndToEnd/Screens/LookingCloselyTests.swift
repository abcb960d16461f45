import Harness
import Imaging
import Platform
import Testing

@testable import Fixtures

struct LookingCloselyTests {
    static let red = Pixel(255, 0, 0, 255)
    static let blue = Pixel(0, 0, 255, 255)
    static let white = Pixel(255, 255, 255, 255)

    let site: TestSite

    init() throws {
        site = try TestSite()
    }

    func animation(_ name: String) throws -> String {
        try site.workspace.convert("-size 64x48 -delay 10 xc:red xc:blue", to: name)
    }

    func wait(for colour: Pixel, x: Int = 90, y: Int = 12, in session: TerminalSession) throws {
        try session.wait("\(x), \(y) is \(colour)") { $0.visibleColour(x: x, y: y)?.isNear(colour, within: 12) == true }
    }

    @Test(arguments: [Personality.plain, .newKitty, .sixel]) func oneOfAMillionPixelsCanBeSeen(as: Personality) throws {
        var speck = Bitmap(size: PixelSize(1001, 1001), filledWith: Self.white)
        speck[500, 500] = Self.red
        let session = try site.browse(site.workspace.write("speck.png", speck.png()), as: `as`)
        try session.press("\r++++++")
        try session.wait(for: "x 486–514")
        try wait(for: Self.red, x: 60, y: 18, in: session)
        try session.press("l")
        try session.wait(for: "x 493–521")
        try wait(for: Self.red, x: 32, y: 18, in: session)
    }

    @Test(arguments: [("a.gif", Personality.plain), ("a.webp", .newKitty), ("a.gif", .oldKitty), ("a.gif", .sixel)])
    func anAnimationPlaysInThePreviewAndItsRowSaysSo(name: String, personality: Personality) throws {
        let session = try site.browse(animation(name), as: personality)
        try session.wait(for: "· animated")
        for colour in [Self.blue, Self.red, Self.blue] { try wait(for: colour, in: session) }
    }

    @Test func anAnimationThatLeavesLetsTheProgramSleep() throws {
        let still = try site.workspace.convert("-size 64x48 xc:white", to: "still.png")
        let session = try site.browse(animation("a.gif"), still)
        try wait(for: Self.blue, in: session)
        try session.press("j")
        try wait(for: Self.white, in: session)
        try session.waitUntilAsleep()
    }

    @Test func anAnimationThatIsTooMuchForTheLineStandsStill() throws {
        let noise = try site.workspace.convert("-size 480x400 xc: xc: +noise Random", to: "noise.gif")
        let farMultiplexer = ["SSH_TTY": "/dev/pts/9", "STY": "1.far"]
        let session = try site.browse(noise, environment: farMultiplexer, as: .newKitty)
        try session.wait(for: "paused: slow line")
        try session.waitUntilAsleep()
    }

    @Test func levelsShowsADepthMapThatLookedBlack() throws {
        let samples = (0..<64 * 48).flatMap { [0, $0 % 64 < 8 ? 3 : 40] as [UInt8] }
        let source = try site.workspace.write("depth.pgm", Array("P5 64 48 65535\n".utf8) + samples)
        let session = try site.browse(site.workspace.convert(source, to: "depth.tif"))
        try wait(for: Pixel(0, 0, 0, 255), in: session)
        try session.press("fff")
        try wait(for: Self.white, in: session)
    }

    /// Debian 12's libheif has its decoders built in.
    static var hasPluginsApart: Bool {
        (try? Workspace().run(["dpkg", "-s", "libheif-plugin-libde265"]).status) == 0
    }

    @Test(.enabled(if: hasPluginsApart)) func aHEICWithoutItsDecoderSaysWhatToInstall() throws {
        let file = try site.workspace.write("a.heic", site.workspace.encode(FourCorners.original, as: "heic"))
        let noPlugins = ["LIBHEIF_PLUGIN_PATH": site.workspace.folder]
        let run = try site.workspace.inview(["check", "--whole", file], environment: noPlugins)
        #expect(run.output.contains("not installed (Debian: libheif-plugin-libde265)"))
    }
}
