import Platform
import ScreenBasics
import Support

/// Giving the terminal back, with nothing of ours left in it for the shell to read.
extension Terminal {
    /// How long to wait for a terminal that has stopped reading before leaving without it.
    private static let farewellPatience: Seconds = 0.7
    /// Enough for all that a terminal can hold. Endless input must not keep the program alive.
    private static let mostReadsOfWaitingKeys: Int = 64

    /// Puts everything back as it was found.
    package func release() {
        line.dropLongBacklog()
        line.enqueue(painter.leave())
        try? line.sendAll(patience: Self.farewellPatience)
        if line.hasUnsent { line.replaceBacklog(with: painter.farewell) }
        let typedAhead = waitForAnswers()
        pacer.forgetQuestions()
        line.device.leaveRawMode()
        line.device.giveBack(typed: Self.text(of: typedAhead))
    }

    /// A signal overtakes the keys that were typed before it. They were meant for us, and the shell would run them.
    func dropWaitingKeys() {
        // Flushing would lose the answers among them, which would then be waited for.
        for _ in 0..<Self.mostReadsOfWaitingKeys {
            guard line.hasUnread else { return }
            _ = try? receive()
        }
    }

    /// An answer that is still on its way would be typed into the shell. Returns what else came in the meantime.
    private func waitForAnswers() -> [Input] {
        var inputs: [Input] = []
        var deadline = pacer.lastCall(at: Uptime.now)
        while let lastCall = deadline {
            // An answer that came long ago may not have been read yet, so even a late look is worth taking.
            Poll.wait(reading: [line.descriptor], until: lastCall)
            guard let received = try? receive() else { break }
            inputs += received.inputs
            if received.hasReplies {
                deadline = pacer.lastCall(at: Uptime.now)
            } else if Uptime.now >= lastCall {
                break
            }
        }
        return inputs
    }

    /// As far as it is plain typing. Leaving out a key from the middle could make another command of it.
    private static func text(of inputs: [Input]) -> String {
        var text = ""
        for input in inputs {
            guard case .key(let key) = input else { return text }
            switch key {
            case .character(let scalar): text.unicodeScalars.append(scalar)
            case .enter: text += "\r"
            case .tab: text += "\t"
            case .backspace: text += "\u{7F}"
            default: return text
            }
        }
        return text
    }
}
