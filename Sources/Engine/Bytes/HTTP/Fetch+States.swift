import Networking
import Support

extension Fetch {
    enum State: Equatable {
        case idle
        case askedForWhole
        /// For what an earlier download left out.
        case askedForRest
        /// For the rest of a reply that broke off, straight from where the redirects had led.
        case askedToResume
        case askedWhetherChanged
        case receivingWhole
        case receivingRest
        /// A 304 has come, and is about to end.
        case toldUnchanged
    }

    /// What the owner of the bytes has to do after an event.
    enum Step {
        /// Drop any bytes that are here: the file begins.
        case begin(Response)
        /// The bytes that are here are good, and the rest follows.
        case resume(Response)
        /// The bytes that are here are good, and nothing follows.
        case confirm(Response)
        case append([UInt8])
        case wait(reason: String)
        /// Send this request, and meanwhile show the notice.
        case retry(Request, notice: String)
        /// The bytes that are here are good. Send this request for more.
        case goOn(Request)
        /// Drop the bytes that are here, hang up, and send this request.
        case startAgain(Request)
        /// The whole file is here.
        case finish
        /// A 304 has ended. What is here may be used, but need not be the whole.
        case finishUnchanged
        /// Hang up. The bytes that are here are still the start of the file.
        case fail(Failure)
        /// Hang up, and drop the bytes that are here.
        case discard(Failure)
    }
}
