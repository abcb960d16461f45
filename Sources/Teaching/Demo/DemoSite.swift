import Imaging
import Platform
import Support

/// The demo's web site: a property list of names and addresses, and the photos it names.
package struct DemoSite: Sendable {
    private enum Photos: Sendable {
        case generated(withFailures: Bool)
        case files(folder: String)
    }

    package static let listPath: String = "/photos.plist"
    /// Slow enough to watch a row load, and quick enough to fill a screen in a few seconds.
    package static let link: Link = Link(bitsPerSecond: 2_500_000, latency: 0.15)
    package static let filterDelay: Seconds = 0.3

    /// Each run of this many photos has the failures below: about one in twenty.
    private static let failurePeriod: Int = 61
    /// By their place in the run. The first is on the first screen.
    private static let failures: [Int: Reply] = [
        3: Reply(404),
        29: Reply(body: Array("<!DOCTYPE html><title>Please sign in</title>".utf8)),
        47: Reply(500),
    ]
    /// About what a camera uses.
    private static let jpegQuality: Int = 88

    private let names: [String]
    private let photos: Photos

    /// Generated landscapes. A few fail, each in its own way.
    package init(withFailures: Bool = true) {
        names = (0..<Landscape.count).map { Landscape($0).name }
        photos = .generated(withFailures: withFailures)
    }

    package init(folder: String) throws {
        let pictures = try Files.entries(of: folder).filter(Self.isPicture)
        guard !pictures.isEmpty else { throw Failure("no pictures in this folder") }
        names = pictures.map(\.name).sorted(by: String.naturallyPrecedes)
        photos = .files(folder: folder)
    }

    /// Photos are numbered from 0, and their paths from 1.
    package static func path(ofPhoto number: Int) -> String { "/\(number + 1)" }

    package func reply(to visit: Visit) -> Reply {
        // The link is slow for the pictures' sake; nobody wants to watch the list crawl over it.
        if visit.path == Self.listPath { return Reply(body: Array(list.utf8), skipsLink: true) }
        guard let number = photoNumber(inPath: visit.path) else { return Reply(404) }
        switch photos {
        case .generated(let withFailures):
            if withFailures, let failure = Self.failures[number % Self.failurePeriod] { return failure }
            return Self.landscape(number, for: visit)
        case .files(let folder):
            return Self.file(at: Files.join(folder, names[number]), for: visit)
        }
    }

    private var list: String {
        var text = "<?xml version=\"1.0\"?>\n<plist version=\"1.0\"><dict>\n"
        for (number, name) in names.enumerated() {
            text += "<key>\(Self.escapedForXML(name))</key><string>\(Self.path(ofPhoto: number))</string>\n"
        }
        text += "</dict></plist>\n"
        return text
    }

    private func photoNumber(inPath path: String) -> Int? {
        guard let fromOne = Int(path.dropFirst()), (1...names.count).contains(fromOne) else { return nil }
        return fromOne - 1
    }

    private static func landscape(_ number: Int, for visit: Visit) -> Reply {
        let jpeg = try? Landscape(number).bitmap().jpeg(quality: jpegQuality)
        return .file(jpeg ?? [], tag: "\(number)", for: visit)
    }

    private static func file(at path: String, for visit: Visit) -> Reply {
        guard let status = try? FileStatus(path: path), status.size <= Limits.pictureBytes else { return Reply(404) }
        guard let bytes = try? Files.read(path) else { return Reply(404) }
        return .file(bytes, tag: "\(status.modified)", for: visit)
    }

    private static func isPicture(_ entry: FolderEntry) -> Bool {
        let isHidden = entry.name.hasPrefix(".")
        let hasPictureExtension = PictureFormat.stem(ofName: entry.name) != nil
        return hasPictureExtension && !isHidden && !entry.isFolder
    }

    private static func escapedForXML(_ text: String) -> String {
        var escaped = ""
        for scalar in text.unicodeScalars {
            if scalar == "<" || scalar == "&" {
                escaped += "&#\(scalar.value);"
            } else {
                escaped.unicodeScalars.append(scalar)
            }
        }
        return escaped
    }
}
