import BrowserModel
import Catalog
import Imaging
import Networking
import Platform
import Support

/// Hands pictures to the desktop's own viewer.
final class Opener {
    /// An opener that fails does so at once. One that lives longer is a viewer, and is not worth waking up for.
    private static let watchingTime: Seconds = 2

    private var children: [Child] = []
    private var lastOpened: Seconds = -.infinity

    var isWatching: Bool { !children.isEmpty && Uptime.now < lastOpened + Self.watchingTime }

    /// `hasLoaded` says that the row's thumbnail was decoded.
    func open(_ row: Row, hasLoaded: Bool) -> BrowserEvent {
        do {
            children.append(try System.open(Self.target(for: row, hasLoaded: hasLoaded)))
            lastOpened = Uptime.now
            return .news(.remark("opening it outside"))
        } catch {
            return .news(.error(Failure(error).description))
        }
    }

    func takeEvents() -> [BrowserEvent] {
        var events: [BrowserEvent] = []
        for child in children {
            guard let status = child.exitStatus else { continue }
            children.removeAll { $0 === child }
            if status != 0 { events.append(.news(.error("the system's opener failed; y copies the address"))) }
        }
        return events
    }

    static func target(for row: Row, hasLoaded: Bool) throws -> String {
        switch row.picture {
        case .web(let address) where address.withRawBytes(WebAddress.hasHTTPPrefix): return address.harmless
        case .file(let path):
            // The opener would run some kinds of file, so the content and the name must both be a picture's.
            let holdsPicture = hasLoaded && row.thumbnail == row.picture
            let hasSafeName = PictureFormat.stem(ofName: path) != nil || !Files.name(of: path).contains(".")
            if holdsPicture, hasSafeName { return Files.absolute(path) }
        case .inside: throw Failure("it is inside another file, so save it first")
        case .web, .inline, .invalid: break
        }
        throw Failure("only an http(s) address or a local picture can be opened")
    }
}
