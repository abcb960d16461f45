import Foundation
import Platform
import Support

/// The bytes to and from the terminal. Nothing here blocks: what the terminal cannot take yet waits its turn.
struct TerminalLine {
    /// As much as a terminal's input queue holds.
    private static let longestRead: Int = 4096
    /// More than this still to send is a picture, and not worth waiting for on the way out.
    private static let longestFarewell: Int = 16_384

    let device: TerminalDevice
    private var unsent: ArraySlice<UInt8> = []

    init() throws {
        do {
            device = try TerminalDevice()
        } catch {
            throw Failure("no terminal to draw on (/dev/tty: \(error)); over SSH, try ssh -t")
        }
    }

    var descriptor: Descriptor { device.descriptor }
    var window: WindowSize? { WindowSize(of: descriptor) }
    var hasUnsent: Bool { !unsent.isEmpty }
    var hasUnread: Bool { !Poll.wait(reading: [descriptor], until: Uptime.now).isEmpty }

    /// Empty if nothing has come. Throws `Interruption` if the terminal has gone.
    func read() throws -> [UInt8] {
        let bytes: [UInt8]?
        do {
            bytes = try descriptor.read(upTo: Self.longestRead)
        } catch {
            throw Interruption(signal: SIGHUP)
        }
        guard let bytes else { return [] }
        // A terminal that has gone is readable for ever.
        if bytes.isEmpty { throw Interruption(signal: SIGHUP) }
        return bytes
    }

    mutating func enqueue(_ bytes: [UInt8]) {
        unsent += bytes
    }

    /// Throws `Interruption` if the terminal has gone.
    mutating func sendSome() throws {
        guard hasUnsent else { return }
        guard let count = try? descriptor.writeSome(unsent) else { throw Interruption(signal: SIGHUP) }
        // Even an empty slice would keep the whole frame in memory.
        unsent = count == unsent.count ? [] : unsent.dropFirst(count)
    }

    /// The questions in it stay, since their answers are counted on.
    mutating func dropLongBacklog() {
        guard unsent.count > Self.longestFarewell else { return }
        let question = EscapeSequence.attributesQuestion
        let questionCount = unsent.indices.count { unsent[$0...].starts(with: question) }
        unsent = EscapeSequence.interruption[...]
        for _ in 0..<questionCount { unsent += question }
    }

    /// Sends for as long as the terminal goes on reading, with no pause longer than the patience.
    mutating func sendAll(patience: Seconds) throws {
        var deadline = Uptime.now + patience
        while hasUnsent, Uptime.now < deadline {
            let countBefore = unsent.count
            Poll.wait(writing: [descriptor], until: deadline)
            try sendSome()
            if unsent.count < countBefore { deadline = Uptime.now + patience }
        }
    }

    /// Throws away all that is waiting, here and in the kernel, to make room for these bytes.
    mutating func replaceBacklog(with bytes: [UInt8]) {
        device.discardUnsentOutput()
        _ = try? descriptor.writeSome(bytes[...])
        unsent = []
    }
}
