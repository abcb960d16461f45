import Fuzzing
import Harness
import Imaging
import Platform
import Support

/// The path of a file in Tests/Datasets. Picture N in them is the test site's.
func dataset(_ name: String) -> String { Files.join(MemoryFile.datasets, name) }

extension TestSite {
    /// Which of the site's pictures this is, or 0.
    static func number(ofPicture bytes: [UInt8]) -> Int {
        guard let bitmap = try? Picture(decoding: bytes, toFit: nil).bitmap else { return 0 }
        return (1..<216).first { pixel($0).isNear(bitmap[0, 0], within: 12) } ?? 0
    }
}

extension Workspace {
    /// Lists the sources, and has another run save what that printed. Gives each row's picture, or 0 if it has none.
    func pictures(in arguments: String..., environment: [String: String] = [:]) throws -> [Int] {
        let listed = try inview(["list", "--print", "index,url"] + arguments, environment: environment)
        let folder = path("saved-\(Uptime.now)")
        _ = try inview(
            ["save", "--to", folder, "--list-format", "text"], input: listed.bytes, environment: environment)
        return listed.lines.indices.map { index in
            let files = ["png", "jpg"].compactMap { try? Files.read("\(folder)/\(index + 1).\($0)") }
            return TestSite.number(ofPicture: files.first ?? [])
        }
    }

    func names(in arguments: String..., environment: [String: String] = [:]) throws -> [String] {
        try inview(["list", "--print", "name"] + arguments, environment: environment).lines
    }

    /// Runs a script in the workspace.
    func shell(_ script: String) throws {
        try runToSuccess(["sh", "-ec", "cd \"$0\"; " + script, folder])
    }

    /// `pictures/001.png` and so on, each with so many bytes of noise after it, and a caption beside it.
    func writePictures(_ count: Int, padding: Int = 0) throws {
        var random = SeededRandom(seed: 1)
        let noise = (0..<padding).map { _ in UInt8(random.below(256)) }
        for number in 1...count {
            let key = "pictures/" + String(number).padded(to: 3, with: "0", onLeft: true)
            try write(key + ".png", TestSite.picture(number) + noise)
            try write(key + ".txt", "row \(number).".utf8)
        }
    }
}
