import Foundation
import Harness
import Testing

@testable import Fixtures

/// A kitty keeps the pictures that it is sent. These screens are too narrow for a preview, so it is sent only rows.
struct KittyTests {
    let site: TestSite

    init() throws {
        site = try TestSite()
    }

    @Test func kittyMovesPicturesWithoutSendingThem() throws {
        let session = try site.browse(site.list(13), columns: 100, as: .oldKitty)
        try session.waitForPictures(1...12)
        try session.press("G")
        try session.waitForPictures(2...13)
        try session.press("g")
        try session.waitForPictures(1...12)
        #expect(session.look { $0.pictureCounts.received } == 13)
    }

    @Test func kittyIsRelievedOfOldPicturesAndLaterOnesStillComeBack() throws {
        let session = try site.browse(site.list(500), "--settle", "0", columns: 100, as: .oldKitty)
        for first in stride(from: 1, to: 400, by: 12) {
            try session.waitForPictures(first...first + 11)
            try session.press(TerminalSession.pageDown)
        }
        let counts = session.look { $0.pictureCounts }
        #expect(counts.received > 350)
        #expect(counts.held < 350)
        try session.press(":200\r")
        try session.waitForPictures(200...211)
    }

    @Test func afterAStopThePicturesComeBack() throws {
        let session = try site.browse(site.list(3), columns: 100, as: .oldKitty)
        try session.wait("three are sent") { $0.pictureCounts.held == 3 }
        session.child.send(SIGTSTP)
        session.child.send(SIGCONT)
        try session.wait("they are sent again") { screen in
            let areSentAgain = screen.pictureCounts.received >= 6
            let areHeldOnce = screen.pictureCounts.held == 3
            return areSentAgain && areHeldOnce && screen.showsOwnPictures(1...3)
        }
    }
}
