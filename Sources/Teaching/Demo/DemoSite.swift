import Foundation
import Imaging
import Platform
import Support

/// The demo's web site: a property list of names and addresses, and the photos it names.
package struct DemoSite: Sendable {
    package static let listPath: String = "/photos.plist"
    /// Slow enough to watch a row load, and quick enough to fill a screen in a few seconds.
    package static let link: Link = Link(bitsPerSecond: 2_500_000, latency: 0.15)
    package static let filterDelay: Seconds = 0.3

    private let names: [String]
    private let photo: @Sendable (_ number: Int, Visit) -> Reply

    /// Generated landscapes. A few fail, each in its own way, and one of those is on the first screen.
    package init(withFailures: Bool = true) {
        names = (0..<Landscape.count).map { Landscape($0).name }
        photo = { number, visit in
            switch withFailures ? number % 61 : 0 {
            case 3: Reply(404)
            case 29: Reply(body: Array("<!DOCTYPE html><title>Please sign in</title>".utf8))
            case 47: Reply(500)
            default: .file((try? Landscape(number).bitmap().jpeg(quality: 88)) ?? [], tag: "\(number)", for: visit)
            }
        }
    }

    package init(folder: String) throws {
        let entries = try Files.entries(of: folder).filter { entry in
            !entry.isFolder && !entry.name.hasPrefix(".")
                && PictureFormat.stem(ofName: entry.name) != nil
        }
        guard !entries.isEmpty else { throw Failure("no pictures in this folder") }
        let names = entries.map(\.name).sorted(by: String.naturallyPrecedes)
        self.names = names
        photo = { number, visit in
            let path = Files.join(folder, names[number])
            guard let status = try? FileStatus(path: path), status.size <= Limits.pictureBytes,
                let bytes = try? Files.read(path)
            else { return Reply(404) }
            return .file(bytes, tag: "\(status.modified)", for: visit)
        }
    }

    package static func path(ofPhoto number: Int) -> String { "/\(number + 1)" }

    package func reply(to visit: Visit) -> Reply {
        // The link is slow for the pictures' sake; nobody wants to watch the list crawl over it.
        if visit.path == Self.listPath { return Reply(body: list, skipsLink: true) }
        guard let number = Int(visit.path.dropFirst()), (1...names.count).contains(number) else { return Reply(404) }
        return photo(number - 1, visit)
    }

    private var list: [UInt8] {
        let entries = names.enumerated().map { number, name in
            let escaped = name.utf8.flatMap { "<&".utf8.contains($0) ? Array("&#\($0);".utf8) : [$0] }
            return "<key>\(String(utf8: escaped))</key><string>\(Self.path(ofPhoto: number))</string>\n"
        }
        return Array(
            "<?xml version=\"1.0\"?>\n<plist version=\"1.0\"><dict>\n\(entries.joined())</dict></plist>\n".utf8)
    }
}
