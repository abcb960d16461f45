import CCurl
import Platform
import Support

/// A libcurl multi handle: it runs many exchanges on one thread, and keeps their connections for the next.
///
/// Only `wakeUp` may be called from another thread.
final class MultiHandle {
    struct EndedExchange {
        let exchange: Exchange
        let code: CURLcode
    }

    /// Beyond those in use: enough for the downloads of another screen or host to find theirs still open.
    private static let spareConnections: Int = 10
    /// Each DNS look-up is a thread that cannot be interrupted.
    private static let lookupLimit: Int = 8
    /// How often to look for news when there were no descriptors to spare for being woken.
    private static let pollingInterval: Seconds = 0.1
    private static let libraryIsReady: Void = global_init()

    let connections: Connections = Connections()
    let pointer: UnsafeMutableRawPointer?
    private let canBeWoken: Bool
    /// All that libcurl has, abandoned ones that have to end by themselves included.
    private(set) var exchanges: [Exchange] = []
    /// Those that have ended before their replies did, since the last sleep.
    private var cutShort: [Exchange] = []

    init(concurrency: Int) {
        Self.libraryIsReady
        pointer = curl_multi_init()
        canBeWoken = curl_multi_wakeup(pointer) == CURLM_OK
        multi_set_number(pointer, CURLMOPT_MAXCONNECTS, concurrency + Self.spareConnections)
    }

    func add(_ exchange: Exchange) throws {
        guard pointer != nil else { throw Failure("libcurl could not start; too many open files?") }
        exchanges.append(exchange)
        curl_multi_add_handle(pointer, exchange.handle.pointer)
    }

    /// Closes the exchange's connection, or over HTTP/2 resets its stream.
    func hangUp(_ exchange: Exchange) {
        exchange.abandon()
        // Removing it in the middle of a look-up would block this thread. It fails by itself when that ends.
        guard !exchange.isLookingUp else { return }
        guard !hasToStayForItsReset(exchange) else { return }
        remove(exchange)
        cutShort.append(exchange)
    }

    /// Later requests to a host wait for the first one's look-up, and then find the answer in libcurl's cache.
    func mayLookUp(_ host: String) -> Bool {
        let lookups = exchanges.filter(\.isLookingUp)
        let isUnderWay = lookups.contains { $0.route.address.host == host }
        return lookups.count < Self.lookupLimit && !isUnderWay
    }

    /// Sends and receives what it can without waiting, and returns the exchanges that have ended.
    func perform() -> [EndedExchange] {
        var runningCount: Int32 = 0
        curl_multi_perform(pointer, &runningCount)
        var ended: [EndedExchange] = []
        var unreadCount: Int32 = 0
        while let message = curl_multi_info_read(pointer, &unreadCount)?.pointee {
            guard let exchange = exchanges.first(where: { $0.handle.pointer == message.easy_handle }) else { continue }
            remove(exchange)
            if message.data.result != CURLE_OK { cutShort.append(exchange) }
            ended.append(EndedExchange(exchange: exchange, code: message.data.result))
        }
        return ended
    }

    /// Sleeps until the deadline, news from the network or `wakeUp`.
    func sleep(until deadline: Seconds) {
        let mayHaveNews = sendResets(of: cutShort)
        cutShort = []
        if mayHaveNews { return }
        let nextPoll = Uptime.now + Self.pollingInterval
        let end = canBeWoken ? deadline : min(deadline, nextPoll)
        let result = curl_multi_poll(pointer, nil, 0, Uptime.milliseconds(until: end), nil)
        if result != CURLM_OK { Poll.wait(until: nextPoll) }
    }

    func wakeUp() {
        curl_multi_wakeup(pointer)
    }

    /// Waits for any look-ups to end. Nothing may be called afterwards.
    func close() {
        for exchange in exchanges {
            remove(exchange)
        }
        cutShort = []
        curl_multi_cleanup(pointer)
    }

    private func remove(_ exchange: Exchange) {
        curl_multi_remove_handle(pointer, exchange.handle.pointer)
        exchanges.removeAll { $0 === exchange }
    }
}
