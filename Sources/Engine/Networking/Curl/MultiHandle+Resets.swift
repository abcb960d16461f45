import CCurl

// libcurl only queues the reset of an HTTP/2 stream, and sends it with whatever uses the connection next. If
// nothing does, as during a fling, the server sends the whole of every file that was cancelled.
extension MultiHandle {
    /// From version 8 on, `flushConnection` does nothing for an exchange without a stream.
    private static let flushesOnlyForStreams: Bool =
        curl_version_info(CURLVERSION_FIRST).pointee.version_num >= 0x080000

    /// For version 8. The last exchange of a connection refuses its next bytes, and that sends all the resets.
    func hasToStayForItsReset(_ exchange: Exchange) -> Bool {
        guard Self.flushesOnlyForStreams, !exchange.isPaused, let connection = exchange.connection else { return false }
        let isLast = !exchanges.contains { $0 !== exchange && $0.connection === connection }
        return isLast && connection.isMultiplexed && connections.isOpen(connection)
    }

    /// For 7.88. Puts a cancelled exchange back for one step, in which it gets its connection and sends only the resets.
    /// Returns whether libcurl has run, and so may have news.
    func sendResets(of cutShort: [Exchange]) -> Bool {
        if Self.flushesOnlyForStreams { return false }
        var served = exchanges.compactMap(\.connection)
        var hasRun = false
        for exchange in cutShort {
            // An HTTP/1.1 connection has been closed instead.
            guard let connection = exchange.connection, connections.isOpen(connection) else { continue }
            guard !served.contains(where: { $0 === connection }) else { continue }
            exchange.abandon()
            var runningCount: Int32 = 0
            curl_multi_add_handle(pointer, exchange.handle.pointer)
            curl_multi_perform(pointer, &runningCount)
            curl_multi_remove_handle(pointer, exchange.handle.pointer)
            served.append(connection)
            hasRun = true
        }
        return hasRun
    }
}

extension EasyHandle {
    /// The end of a pause is the one occasion, short of a request, on which libcurl sends what it has queued.
    func flushConnection() {
        curl_easy_pause(pointer, CURLPAUSE_RECV)
        curl_easy_pause(pointer, CURLPAUSE_CONT)
    }
}
