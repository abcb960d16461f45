import Demo
import Foundation
import Harness
import Platform
import Support
import Testing

@testable import Fixtures

/// The machine lets the program down.
struct HardshipTests {
    let site: TestSite

    init() throws {
        site = try TestSite {
            .file(
                TestSite.picture(TestSite.number(of: $0)), tag: "1", for: $0, headers: ["Cache-Control": "max-age=600"])
        }
    }

    /// The environment in which this happens in place of each write to a file under the home folder.
    func sabotagingWrites(_ action: String) throws -> [String: String] {
        try site.workspace.preloading(
            """
            #include <signal.h>
            #include <stdio.h>
            ssize_t write(int file, const void *bytes, size_t count) {
                ssize_t (*real)(int, const void *, size_t) = dlsym(RTLD_NEXT, "write");
                char link[40], path[4096] = "";
                snprintf(link, sizeof link, "/proc/self/fd/%d", file);
                if (readlink(link, path, sizeof path - 1) > 0 && strstr(path, "\(Files.name(of: site.workspace.folder))")) { \(action) }
                return real(file, bytes, count);
            }
            """)
    }

    @Test(arguments: ["full disk", "no home"]) func withNowhereToWriteBrowsingAndPrintingStillWork(trouble: String)
        throws
    {
        let environment =
            trouble == "no home"
            ? ["HOME": try site.workspace.write("file", [])] : try sabotagingWrites("errno = ENOSPC; return -1;")
        let session = try site.browse(site.list(5), environment: environment)
        try session.waitForPictures(1...5)
        try session.press(" ")
        try session.wait(for: "the marks cannot be kept on disk")
        #expect(try session.quit() == (0, site.url(1) + "\n"))
    }

    @Test func aKillHalfwayThroughAWriteLeavesNoHalfInTheCacheOrTheFolder() throws {
        let environment = try sabotagingWrites(
            "if (!memcmp(bytes, \"\\x89PNG\", 4)) { real(file, bytes, count / 2); raise(SIGKILL); }")
        #expect(try site.browse(site.list(1), environment: environment).finish().status == 137)
        #expect(try site.save([site.url(1)], environment: environment).status == 137)
        #expect(try site.savedFiles.isEmpty && site.workspace.inview(["cache", "info"]).lines.contains("pictures\t0"))
        #expect(
            try site.save([site.url(1)]).status == 0
                && Files.read(site.workspace.path("out/1.png")) == TestSite.picture(1))
    }

    @Test func marksThatMeetAClosedPipeAreKept() throws {
        let list = try site.list(5)
        let session = try TerminalSession(
            ["bash", "-c", "\"$0\" \"$1\" | true", Workspace.binary, list], in: site.workspace)
        try session.waitForPictures(1...5)
        try session.press("  ")
        try session.quit()
        try site.browse(list).wait(for: "2 marks on this list were never printed")
    }

    @Test(arguments: 4...20) func aLowDescriptorLimitEndsInAMessageOrInSettledRows(limit: Int) throws {
        let session = try TerminalSession(
            ["prlimit", "--nofile=\(limit)", Workspace.binary, site.list(12)], in: site.workspace)
        try waitUntil("it ends or settles:\n\(session.text)") {
            session.child.exitStatus != nil || session.look { $0.count(of: "● row") + $0.count(of: "✗ row") == 12 }
        }
        let hasEnded = session.child.exitStatus != nil
        #expect(try session.quit().status == (hasEnded ? 1 : 0) && session.isRestored)
        if hasEnded { #expect(session.text.contains("open files")) }
    }

    @Test func aClockThatJumpsTimesNothingOut() throws {
        let environment = try site.workspace.preloading(
            """
            #include <time.h>
            int clock_gettime(clockid_t clock, struct timespec *time) {
                static int calls;
                int result = ((int (*)(clockid_t, struct timespec *))dlsym(RTLD_NEXT, "clock_gettime"))(clock, time);
                if (clock == CLOCK_REALTIME) time->tv_sec += calls++ % 2 ? 40000000 : -40000000;
                return result;
            }
            """)
        let session = try site.browse(site.list(40), environment: environment)
        try session.waitForPictures(1...12)
        try session.press("G")
        try session.waitForPictures(29...40)
        #expect(try session.quit().status == 0)
    }

    @Test func aTerminalThatStopsReadingGetsNoBacklogAndCannotHoldUpQuitting() throws {
        let session = try site.browse(site.list(5000), "--settle", "0", as: Personality(hasSixel: true))
        try session.waitForPictures(1...12)
        session.setReading(false)
        for page in 1...200 {
            try session.press(TerminalSession.pageDown)
            try waitUntil("the keys are still read") { site.requested.contains(page * 12 + 12) }
        }
        let before = session.look { $0.byteCount }
        session.setReading(true)
        try session.waitForPictures(2401...2412)
        #expect(session.look { $0.byteCount } - before < 300_000)
        session.setReading(false)
        #expect(try session.quit().status == 0)
    }
}
