import Platform
import Support

// A short reply from far away has left the server before a hang-up could get there. Letting it land costs the line
// nothing, and keeps both its bytes and its connection.
extension TransferLoop {
    /// A reply that is on its way has ended this long after its request: the time for its bytes, and for those
    /// of the part before it, beside some round trips. A slower one is held back by its server or its line.
    private static let timeForBytes: Seconds = 0.2
    private static let roundTripsToLand: Double = 3
    /// Enough for a handshake across an ocean.
    private static let timeToConnect: Seconds = 0.5

    /// When a job that nobody waits for is hung up. Once a server is known to be near, that is at once.
    func landingDeadline(of job: Job) -> Seconds {
        guard let since = job.transfer.landingSince else { return .infinity }
        guard let exchange = job.exchange else { return since }
        if exchange.isConnecting { return since + Self.timeToConnect }
        guard let distance = exchange.distance, distance.isFar else { return since }
        return exchange.askedAt + Self.timeForBytes + distance.roundTrip * Self.roundTripsToLand
    }

    func hangUpIfLateToLand(_ job: Job) {
        guard Uptime.now >= landingDeadline(of: job) else { return }
        fail(job, .leftBehind, Job.leftBehind)
    }
}
