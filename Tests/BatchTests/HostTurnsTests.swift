import Pipeline
import Testing

@testable import Batch

/// Hosts are letters, and each piece of work is its host's letter.
struct HostTurnsTests {
    func downloads(_ count: Int, from host: String, _ pace: Pace) -> [Traffic.Download] {
        Array(repeating: Traffic.Download(host: .server(authority: host), pace: pace), count: count)
    }

    /// Starts all that may start, of a hundred rows for each of these hosts, one host after the other.
    func started(of hosts: String, beside alreadyRunning: [Traffic.Download] = [], width: Int = 6) -> String {
        var turns = HostTurns<String>(width: width)
        for host in hosts.map(String.init) {
            for _ in 0..<100 { turns.add(host, for: .server(authority: host)) }
        }
        var running = alreadyRunning
        var started = ""
        while let host = turns.takeNext(beside: running) {
            started += host
            running += downloads(1, from: host, .unproven)
        }
        return started
    }

    @Test func oneHostHasAllThePlaces() {
        #expect(started(of: "a") == "aaaaaa")
    }

    @Test func severalHostsShareThem() {
        #expect(started(of: "abc") == "abcabc")
    }

    @Test func theHostWithTheFewestGoesFirst() {
        #expect(started(of: "ab", beside: downloads(3, from: "a", .unproven)) == "bbb")
    }

    @Test func aDrippingHostGivesItsPlacesToOthersButNotToItself() {
        #expect(started(of: "a", beside: downloads(6, from: "a", .dripping)) == "")
        #expect(started(of: "ab", beside: downloads(6, from: "a", .dripping)) == "bbbbbb")
    }

    @Test func deadLinksGiveTheirPlacesToTheirOwnHostUpToALimit() {
        #expect(started(of: "a", beside: downloads(6, from: "a", .heldUp)) == "aaaaaa")
        #expect(started(of: "a", beside: downloads(24, from: "a", .heldUp)) == "")
    }

    @Test func aHostAtThatLimitHoldsUpNoOther() {
        let running = downloads(24, from: "a", .heldUp) + downloads(1, from: "b", .heldUp)
        #expect(started(of: "ab", beside: running) == "bbbbbb")
    }

    @Test func aHostWithLongDownloadsKeepsOnlyItsShare() {
        #expect(started(of: "ab", beside: downloads(6, from: "a", .steady)) == "bbb")
        #expect(started(of: "ab", beside: downloads(1, from: "a", .steady), width: 1) == "")
    }

    @Test func howeverManyHostsStallOnlySoManyDownloadsAreOpen() {
        let running = (0..<40).flatMap { downloads(1, from: "\($0)", .heldUp) }
        #expect(started(of: "abcd", beside: running) == "ab")
    }
}
