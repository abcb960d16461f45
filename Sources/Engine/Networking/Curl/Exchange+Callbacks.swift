import CCurl

// libcurl calls C functions, which find their exchange through a context pointer. Each kind of callback has its own
// way of saying "stop".
extension Exchange {
    func installCallbacks() {
        let onHeader: easy_bytes_callback = { start, _, count, context in
            let line = Array(UnsafeRawBufferPointer(start: start, count: count))
            return Exchange.call(context, orElse: Answer.nothingTaken) { exchange in
                try exchange.takeHeader(line)
                return count
            }
        }
        let onBody: easy_bytes_callback = { start, _, count, context in
            let bytes = Array(UnsafeRawBufferPointer(start: start, count: count))
            return Exchange.call(context, orElse: Answer.nothingTaken) { exchange in
                try exchange.takeBody(bytes)
                return count
            }
        }
        let onLookup: easy_lookup_callback = { _, _, context in
            Exchange.call(context, orElse: Answer.doNotLookUp) { exchange in
                try exchange.beginLookup()
                return Answer.lookUp
            }
        }
        let onSocket: easy_socket_callback = { context, socket, _ in
            Exchange.call(context, orElse: CURL_SOCKOPT_ERROR) { exchange in
                try exchange.beginConnecting(socket)
                return CURL_SOCKOPT_OK
            }
        }
        let onRequest: curl_prereq_callback = { context, _, _, _, localPort in
            Exchange.call(context, orElse: CURL_PREREQFUNC_ABORT) { exchange in
                try exchange.beginRequest(fromPort: localPort)
                return CURL_PREREQFUNC_OK
            }
        }
        let context = Unmanaged.passUnretained(self).toOpaque()
        easy_set_callbacks(handle.pointer, context, onHeader, onBody, onLookup, onSocket, onRequest)
        installCloser()
    }

    /// A connection outlives the exchange that made it, so this callback has another context.
    private func installCloser() {
        let onClose: curl_closesocket_callback = { context, socket in
            if let context { Unmanaged<Connections>.fromOpaque(context).takeUnretainedValue().noteClosed(socket) }
            return close(socket)
        }
        easy_set_closer(handle.pointer, Unmanaged.passUnretained(multi.connections).toOpaque(), onClose)
    }

    private static func call<Value>(
        _ context: UnsafeMutableRawPointer?, orElse stop: Value, _ body: (Exchange) throws -> Value
    ) -> Value {
        guard let context else { return stop }
        do {
            return try body(Unmanaged<Exchange>.fromOpaque(context).takeUnretainedValue())
        } catch {
            return stop
        }
    }
}

/// The answers for which libcurl has no names.
private enum Answer {
    static let nothingTaken: Int = 0
    static let lookUp: Int32 = 0
    static let doNotLookUp: Int32 = 1
}
