import Networking
import Support

/// The HTTP side of getting one address: what to ask for, given what is here, and what each event means.
struct Fetch {
    enum Step {
        case carryOn
        /// Hang up and send `nextRequest`.
        case askAgain
        /// The reply has ended. What is here may be used, though after a 304 it need not be the whole.
        case done
        case failed(Failure)
    }

    private(set) var payload: Payload
    private let address: WebAddress
    private var offset: Int = 0
    private var mayResume: Bool = true
    private var isRevalidating: Bool = false

    init(_ address: WebAddress, from payload: Payload) {
        self.address = address
        self.payload = payload
    }

    mutating func nextRequest(for needs: [Portion]) -> Request {
        var request = Request(address)
        isRevalidating = false
        if payload.isStale, needs.contains(where: payload.covers), let header = payload.revalidationHeader {
            (request.headers, offset, isRevalidating) = ([header], 0, true)
            return request
        }
        request.headers = (mayResume && !payload.isWhole ? payload.resumeHeaders : nil) ?? []
        offset = request.headers.isEmpty ? 0 : payload.bytes.count
        return request
    }

    mutating func take(_ event: TransferEvent) -> Step {
        switch event {
        case .response(let response): return take(response)
        case .body(let bytes):
            guard payload.bytes.count + bytes.count <= Limits.pictureBytes else { return refuse() }
            payload.append(bytes)
            return .carryOn
        case .heldUp: return .carryOn
        case .failed(let failure): return .failed(failure)
        case .finished where isRevalidating: return .done
        case .finished:
            // A server may answer a range with less than was asked for.
            guard payload.bytes.count >= payload.total ?? 0 else {
                return startAfresh(or: Failure("the reply was cut off"))
            }
            payload.total = payload.bytes.count
            payload.isWhole = true
            return .done
        }
    }

    private mutating func take(_ response: Response) -> Step {
        if response.status == 304, isRevalidating, Payload(response).origin == payload.origin {
            (payload.freshness, payload.isStale) = (
                Freshness(of: response, earlier: payload.freshness?.lifetime), false
            )
        } else if response.status == 206 || response.status >= 300 {
            guard response.status == 206, payload.continues(with: response, from: offset) else {
                return startAfresh(or: response.failure)
            }
            isRevalidating = false
        } else {
            (payload, isRevalidating) = (Payload(response), false)
        }
        return payload.total ?? 0 > Limits.pictureBytes ? refuse() : .carryOn
    }

    private mutating func startAfresh(or failure: Failure) -> Step {
        payload = Payload()
        mayResume = false
        return offset > 0 || isRevalidating ? .askAgain : .failed(failure)
    }

    private mutating func refuse() -> Step {
        payload = Payload()
        return .failed(Limits.pictureTooLarge)
    }
}
