import Bytes
import Catalog
import Containers
import Demo
import Dispatch
import Fuzzing
import Harness
import Networking
import Platform
import Support
import Testing

@testable import Fixtures

/// Many rows at once, from a real server.
struct ShelfTests {
    enum Habit: CaseIterable {
        case good
        /// As rclone does.
        case calls206200
        case breaksOffEveryThirdReply
    }

    func server(for bytes: [UInt8], habit: Habit = .good) throws -> LoopbackServer {
        let replyCount = Locked(0)
        return try LoopbackServer { visit in
            var reply = Reply.file(bytes, tag: "1", for: visit)
            replyCount.withLock { $0 += 1 }
            if habit == .calls206200 { reply.status = 200 }
            if habit == .breaksOffEveryThirdReply, replyCount.current.isMultiple(of: 3) {
                reply.fault = .close(after: reply.body.count / 2)
            }
            return reply
        }
    }

    func picture(_ address: String, on shelf: Shelf, checkpoint: @escaping Checkpoint) throws -> Int {
        let reading = Reading(checkpoint: checkpoint)
        let flow = try shelf.open(#require(InnerAddress(parsing: address)), for: reading).flow
        return TestSite.number(ofPicture: try flow.readToEnd(limit: .max, refusal: Failure("too large"), for: reading))
    }

    func file(named name: String) throws -> [UInt8] {
        if name.hasSuffix("parquet") { return try MemoryFile.dataset(name) }
        let workspace = try Workspace()
        try workspace.writePictures(40, padding: 30_000)
        try workspace.shell("cd pictures; zip -q ../a.zip *; tar -cf ../a.tar *; gzip -k ../a.tar")
        return try Files.read(workspace.path(name))
    }

    @Test(arguments: ["a.zip", "a.tar", "a.tar.gz", "pictures-pyarrow.parquet"], Habit.allCases)
    func aRowThatIsCancelledSpoilsNothingForTheOthers(name: String, habit: Habit) throws {
        let server = try server(for: file(named: name), habit: habit)
        let shelf = Shelf(network: .direct)
        let results = Locked<[Int: Int]>([:])
        DispatchQueue.concurrentPerform(iterations: 40) { turn in
            let row = turn * 7 % 40 + 1
            let member = String(row).padded(to: 3, with: "0", onLeft: true) + ".png"
            let address = server.url("/\(name)#" + (name.hasSuffix("parquet") ? "image:\(row)" : member))
            let checkpointsLeft = Locked(turn % 9)
            _ = try? picture(address, on: shelf) {
                checkpointsLeft.withLock { $0 -= 1 }
                if checkpointsLeft.current < 0 { throw CancellationError() }
            }
            let found = try? picture(address, on: shelf) {}
            results.withLock { $0[row] = found ?? 0 }
        }
        #expect((1...40).map { results.current[$0] } == Array(1...40))
    }
}
