import Imaging
import Networking
import Platform
import Support

// Asking for a file in parts, and learning from each reply how to ask for the next file. `HostHabits` decides.
extension WebBytes {
    func limit(for download: SharedDownload, _ state: inout State) -> Int? {
        // Two ranges in one request would be one too many.
        if transport.settings.privateHeaders.asksForRange(at: download.address) { return nil }
        let payload = download.fetch.payload
        switch download.portion {
        case .whole: return nil
        case .fitting(let box): return state.hosts.limit(for: download.address, toFit: box, having: payload)
        case .header: return state.hosts[download.address].limit(forHeaderAt: download.address, having: payload)
        }
    }

    /// Waiting for one part to end before asking for the next would leave the line idle for a round trip.
    func askForNextPartEarly(of download: SharedDownload, _ state: inout State) {
        guard download.isWanted, download.early == nil, transport.settings.concurrency > 1 else { return }
        let payload = download.fetch.payload
        guard let end = download.fetch.endOfPart, let total = payload.total, end < total else { return }
        guard case .fitting(let box) = download.portion, payload.outline.prospect(toFit: box) == .wholeFile else {
            return
        }
        guard let limit = state.hosts[download.address].limitOfNextPart(after: end, of: total) else { return }
        guard let request = download.fetch.foreseeRequest(upTo: limit) else { return }
        download.early = EarlyRequest(start(request, for: download), for: end..<limit)
    }

    func keep(early event: TransferEvent, of download: SharedDownload) {
        download.early?.take(event)
        guard let early = download.early, early.isGivenUp, let transfer = early.sent.transfer else { return }
        transport.cancel(transfer)
    }

    /// At the end of a part. False if nothing was asked for early, or not what is needed now.
    func goOnWithEarlyRequest(of download: SharedDownload, _ state: inout State) -> Bool {
        guard let early = download.early, case .underWay(let events) = early.state else { return false }
        var fetch = download.fetch
        let needed = fetch.nextRequest(for: [download.portion], upTo: early.part.upperBound)
        guard needed == early.sent.request else { return false }
        download.fetch = fetch
        download.early = nil
        download.current = early.sent
        for event in events where download.current === early.sent {
            take(event, for: download, &state)
        }
        return true
    }

    /// Events are timed as they arrive, since those of an early request are taken later.
    func learn(from event: TransferEvent, of sent: SentRequest, for download: SharedDownload, _ state: inout State) {
        switch event {
        case .response(let response):
            sent.reply = SentRequest.Reply(response: response, beganAt: Uptime.now)
            state.hosts[download.address].note(response, wasAskedForRange: sent.request.asksForRange)
            if download.fetch.hasGivenUpOnRanges { state.hosts[download.address].noteRefusedRange() }
        case .body(let bytes):
            sent.reply?.byteCount += bytes.count
        case .finished:
            guard let reply = sent.reply else { return }
            let time = Uptime.now - reply.beganAt
            state.hosts[download.address].note(byteCount: reply.byteCount, in: time, from: reply.response.distance)
        case .failed(let failure):
            if case .refused = failure.cause { sent.wasRefusedForGood = !failure.cause.isPassing }
            let wasUnanswered = sent.reply == nil && failure.cause == .brokenConnection
            if wasUnanswered, sent.request.asksForRange { state.hosts[download.address].noteRefusedRange() }
        case .heldUp:
            break
        }
    }

    /// Once for each download, as soon as its bytes tell.
    func learnHowMuchIsNeeded(of download: SharedDownload, _ state: inout State) {
        guard !download.hasShownHowMuchIsNeeded, case .fitting(let box) = download.portion else { return }
        guard let finding = download.fetch.payload.finding(toFit: box) else { return }
        download.hasShownHowMuchIsNeeded = true
        state.hosts[download.address].note(finding, toFit: box)
    }
}

extension Payload {
    /// Nil while the bytes do not tell.
    fileprivate func finding(toFit box: PixelSize) -> UsefulStarts.Finding? {
        switch outline.prospect(toFit: box) {
        case .tooEarlyToTell, .laterPass: return isWhole ? .wholeFile : nil
        case .wholeFile: return .wholeFile
        case .startIsEnough(let byteCount):
            let leftOver = (total ?? .max) - byteCount
            return leftOver >= Self.cheapRemainder ? .start(byteCount: byteCount) : .wholeFile
        }
    }
}
