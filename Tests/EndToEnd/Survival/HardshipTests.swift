import Demo
import Foundation
import Harness
import Platform
import Testing

@testable import Fixtures

/// The machine lets the program down.
struct HardshipTests {
    enum Trouble: CaseIterable {
        case fullDisk, noHome
    }

    let site: TestSite

    init() throws {
        site = try TestSite { visit in
            let picture = TestSite.picture(TestSite.number(of: visit))
            return .file(picture, tag: "1", for: visit, headers: ["Cache-Control": "max-age=600"])
        }
    }

    /// The environment in which this C code runs before each write to a file under the home folder.
    func sabotagingWrites(_ action: String) throws -> [String: String] {
        try site.workspace.preloading(
            """
            #include <signal.h>
            #include <stdio.h>
            ssize_t write(int file, const void *bytes, size_t count) {
                ssize_t (*real)(int, const void *, size_t) = dlsym(RTLD_NEXT, "write");
                char link[40], path[4096] = "";
                snprintf(link, sizeof link, "/proc/self/fd/%d", file);
                ssize_t length = readlink(link, path, sizeof path - 1);
                if (length > 0 && strstr(path, "\(Files.name(of: site.workspace.folder))")) { \(action) }
                return real(file, bytes, count);
            }
            """)
    }

    func environment(with trouble: Trouble) throws -> [String: String] {
        switch trouble {
        case .fullDisk: try sabotagingWrites("errno = ENOSPC; return -1;")
        case .noHome: ["HOME": try site.workspace.write("file", [])]
        }
    }

    @Test(arguments: Trouble.allCases)
    func withNowhereToWriteBrowsingAndPrintingStillWork(trouble: Trouble) throws {
        let session = try site.browse(site.list(5), environment: environment(with: trouble))
        try session.waitForPictures(1...5)
        try session.press(" ")
        try session.wait(for: "the marks cannot be kept on disk")
        let ending = try session.quit()
        #expect(ending.status == 0)
        #expect(ending.output == site.url(1) + "\n")
    }

    @Test func aKillHalfwayThroughAWriteLeavesNoHalfInTheCacheOrTheFolder() throws {
        let environment = try sabotagingWrites(
            #"if (!memcmp(bytes, "\x89PNG", 4)) { real(file, bytes, count / 2); raise(SIGKILL); }"#)
        #expect(try site.browse(site.list(1), environment: environment).finish().status == 128 + SIGKILL)
        #expect(try site.save([site.url(1)], environment: environment).status == 128 + SIGKILL)
        #expect(site.savedFiles.isEmpty)
        #expect(try site.workspace.inview(["cache", "info"]).lines.contains("pictures\t0"))

        #expect(try site.save([site.url(1)]).status == 0)
        #expect(try Files.read(site.workspace.path("out/1.png")) == TestSite.picture(1))
    }

    @Test func marksThatMeetAClosedPipeAreKept() throws {
        let list = try site.list(5)
        let session = try TerminalSession(
            ["bash", "-c", #""$0" "$1" | true"#, Workspace.binary, list], in: site.workspace)
        try session.waitForPictures(1...5)
        try session.press("  ")
        try session.quit()
        try site.browse(list).wait(for: "2 marks on this list were never printed")
    }

    @Test func aClockThatJumpsTimesNothingOut() throws {
        let environment = try site.workspace.preloading(
            """
            #include <time.h>
            int clock_gettime(clockid_t clock, struct timespec *time) {
                static int calls;
                int (*real)(clockid_t, struct timespec *) = dlsym(RTLD_NEXT, "clock_gettime");
                int result = real(clock, time);
                if (clock == CLOCK_REALTIME) time->tv_sec += calls++ % 2 ? 40000000 : -40000000;
                return result;
            }
            """)
        let trueYear = try site.workspace.run(["date", "+%Y"]).output
        try #require(site.workspace.run(["date", "+%Y"], environment: environment).output != trueYear)

        let session = try site.browse(site.list(40), environment: environment)
        try session.waitForPictures(1...12)
        try session.press("G")
        try session.waitForPictures(29...40)
        #expect(try session.quit().status == 0)
    }

    @Test func aTerminalThatStopsReadingGetsNoBacklogAndCannotHoldUpQuitting() throws {
        let session = try site.browse(site.list(5000), "--settle", "0", as: .sixel)
        func turnPagesUnseen(_ pages: ClosedRange<Int>) throws {
            session.setReading(false)
            for page in pages {
                let earlierVisits = site.server.visits.count
                let lastRow = page * 12 + 12
                try session.press(TerminalSession.pageDown)
                try waitUntil("the keys are still read") {
                    site.server.visits.dropFirst(earlierVisits).map(TestSite.number).contains(lastRow)
                }
            }
        }
        try session.waitForPictures(1...12)
        try turnPagesUnseen(1...200)
        let bytesBefore = session.look { $0.byteCount }
        session.setReading(true)
        try session.waitForPictures(2401...2412)
        let backlog = session.look { $0.byteCount } - bytesBefore
        #expect(backlog < 300_000)

        // Only a terminal that is clogged again could hold up the last words.
        try turnPagesUnseen(201...300)
        #expect(try session.quit().status == 0)
    }
}
