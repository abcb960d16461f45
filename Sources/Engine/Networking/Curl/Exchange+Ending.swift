import CCurl
import Foundation
import Support

extension Exchange {
    enum Ending {
        case finished
        case redirected(Redirect, leaving: [Cookie])
        /// A bucket has said that it is in another region, and this is the way there.
        case relocated(Route)
        /// It never began, because too many look-ups were under way.
        case deniedLookup
        case failed(TransferFailure)
    }

    /// What has come of it, once libcurl has ended it with this code.
    func ending(after code: CURLcode) -> Ending {
        switch stage {
        case .deniedLookup: return .deniedLookup
        case .ignoringBody(let response): return ending(ofUnanswered: response)
        case .unreadable(let reason): return failure(.other, reason)
        case .leftBehind: return failure(.leftBehind, Job.leftBehind)
        case _ where code != CURLE_OK: return .failed(TransferFailure(code, from: handle, route: route))
        case .readingBody(let body) where body.isComplete: return .finished
        case .readingBody: return failure(.brokenConnection, TransferFailure.cutOff)
        case .preparing, .lookingUp, .connecting, .awaitingReply, .readingHeaders:
            return failure(.other, TransferFailure.cutOff)
        }
    }

    private func ending(ofUnanswered response: Response) -> Ending {
        var relocated = route
        if let region = response.headers[.bucketRegion], relocated.relocate(to: region) { return .relocated(relocated) }
        if let redirect = response.redirect { return .redirected(redirect, leaving: handle.cookies) }
        let wait = response.retryAfter(now: Date().timeIntervalSince1970)
        return failure(.refused(status: response.status, retryAfter: wait), response.failure)
    }

    private func failure(_ cause: TransferFailure.Cause, _ reason: Failure) -> Ending {
        .failed(TransferFailure(cause: cause, reason: reason, route: route))
    }
}
