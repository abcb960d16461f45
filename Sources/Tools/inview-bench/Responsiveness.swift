import Harness
import Platform
import Support

/// How soon a key press has its effect.
enum Responsiveness {
    private static let terminals: KeyValuePairs<String, Personality> = [
        "cells": .plain, "kitty": Personality(name: "kitty(0.26)"), "sixel": Personality(hasSixel: true),
        "iTerm2": Personality(name: "iTerm2 3.5"),
    ]

    static func hangUp() throws {
        let bench = try Bench(photos: Bench.photos())
        let session = try bench.browse()
        var delays: [Seconds] = []
        for page in 0..<20 {
            let isOnPage = { (index: Int) in Bench.row(of: bench.server.visits[index]) / Bench.rowsInView == page }
            var running: [Int] = []
            try waitUntil("six downloads are under way") {
                let visits = bench.server.visits
                running = visits.indices.filter { visits[$0].isOpen && visits[$0].bytesSent > 0 && isOnPage($0) }
                return running.count == 6
            }
            let pressed = try session.hold(TerminalSession.pageDown, times: 1)
            try waitUntil("they are hung up on") { running.allSatisfy { bench.server.visits[$0].hungUp != nil } }
            delays += running.compactMap { bench.server.visits[$0].hungUp.map { $0 - pressed } }
        }
        Report.figure(
            "key press to the server seeing the hang-up, worst of 120", delays.percentile(1), atMost: 0.1,
            unit: Report.milliseconds)
    }

    static func redraw() throws {
        for (name, terminal) in terminals { try redraw(name, in: terminal) }
    }

    /// A settled screen scrolls by one row and settles again, on a terminal too narrow for a preview and on a wide one.
    static func scrollBytes() throws {
        let bench = try Bench(link: .unlimited, photos: Bench.photos())
        for (name, terminal) in terminals {
            let counts = try [100, 120].map { columns in
                let session = try TerminalSession(
                    [Workspace.binary, bench.list], in: bench.workspace, columns: columns,
                    rows: columns == 100 ? 39 : 40, personality: terminal)
                try session.wait(for: " 1–12 of ")
                return try (0...1).map { top in
                    try session.press(String(repeating: "j", count: top == 0 ? Bench.rowsInView - 1 : 1))
                    try session.waitForPictures(from: top)
                    try waitUntil("the screen is still") { Uptime.now - session.lastOutput > 0.5 }
                    return session.look { Double($0.byteCount) }
                }
            }
            Report.figure(
                "bytes for a one-row scroll, \(name)", counts[0][1] - counts[0][0], atMost: nil, unit: Report.bytes)
            Report.figure("the same, with a new preview", counts[1][1] - counts[1][0], atMost: nil, unit: Report.bytes)
        }
    }

    private static func redraw(_ name: String, in terminal: Personality) throws {
        let bench = try Bench(photos: Bench.photos())
        let session = try bench.browse(as: terminal)
        try session.wait(for: " 1–12 of ")
        try session.press(String(repeating: "j", count: Bench.rowsInView - 1))
        var delays: [Seconds] = []
        // Slow enough for pictures to arrive, so that each key moves a screenful of them.
        for row in 1...200 {
            Poll.wait(until: Uptime.now + 0.11)
            let pressed = try session.hold("j", times: 1)
            let bottom = " \(row + Bench.rowsInView - 1).jpg"
            delays.append(try session.wait("the new row is drawn") { $0.line(34).contains(bottom) } - pressed)
        }
        Report.figure(
            "key press to redraw while loading, 99th percentile, \(name)", delays.percentile(0.99), atMost: 0.016,
            unit: Report.milliseconds)
    }
}
