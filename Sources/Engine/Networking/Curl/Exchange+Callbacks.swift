import CCurl

// libcurl calls C functions, which find their exchange through a context pointer. Each kind of callback has its own
// way of saying "stop".
extension Exchange {
    func installCallbacks() {
        let onHeader: easy_bytes_callback = { start, _, count, context in
            let line = Array(UnsafeRawBufferPointer(start: start, count: count))
            guard let exchange = Exchange.at(context), exchange.takeHeader(line) else { return Answer.nothingTaken }
            return count
        }
        let onBody: easy_bytes_callback = { start, _, count, context in
            guard let exchange = Exchange.at(context) else { return Answer.nothingTaken }
            exchange.takeBody(Array(UnsafeRawBufferPointer(start: start, count: count)))
            return count
        }
        let onLookup: easy_lookup_callback = { _, _, context in
            guard let exchange = Exchange.at(context), exchange.beginLookup() else { return Answer.doNotLookUp }
            return Answer.lookUp
        }
        let onSocket: easy_socket_callback = { context, _, _ in
            guard let exchange = Exchange.at(context), exchange.beginConnecting() else { return CURL_SOCKOPT_ERROR }
            return CURL_SOCKOPT_OK
        }
        let context = Unmanaged.passUnretained(self).toOpaque()
        easy_set_callbacks(handle.pointer, context, onHeader, onBody, onLookup, onSocket)
    }

    private static func at(_ context: UnsafeMutableRawPointer?) -> Exchange? {
        guard let context else { return nil }
        return Unmanaged<Exchange>.fromOpaque(context).takeUnretainedValue()
    }
}

/// The answers for which libcurl has no names.
private enum Answer {
    static let nothingTaken: Int = 0
    static let lookUp: Int32 = 0
    static let doNotLookUp: Int32 = 1
}
