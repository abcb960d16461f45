import Networking
import Support

extension Fetch {
    enum State: Equatable {
        case idle
        case askedForWhole
        /// For so many of the first bytes.
        case askedForStart
        /// For what an earlier download left out.
        case askedForRest
        /// For what follows a part or a reply that broke off, straight from where the redirects had led.
        case askedToResume
        case askedWhetherChanged
        /// From the file's first byte, though it may stop at the limit.
        case receivingWhole
        case receivingRest
        /// A part has ended where it was asked to.
        case betweenParts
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
        /// A 304 or a part has ended. What is here may be used, but need not be the whole.
        case finishPart
        /// Hang up. The bytes that are here are still the start of the file.
        case fail(Failure)
        /// Hang up, and drop the bytes that are here.
        case discard(Failure)
    }
}
