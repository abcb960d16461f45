import Foundation
import Harness
import Platform
import Support
import Testing

/// Who may know whom, as docs/architecture.md says.
struct HouseTests {
    static let sources = Workspace.checkout + "/Sources"
    /// Each may use those before it.
    static let folders = ["System", "ViewportKit", "Catalog", "Engine", "App", "Teaching", "inview", "Tools"]

    func imports(under folder: String) throws -> Set<String> {
        let root = Self.sources + "/" + folder
        var modules: Set<String> = []
        for name in try FileManager.default.subpathsOfDirectory(atPath: root) where name.hasSuffix(".swift") {
            let lines = String(utf8: try Files.read(root + "/" + name)).split(separator: "\n")
            for line in lines where line.hasPrefix("import ") { modules.insert(String(line.trimmingPrefix("import "))) }
        }
        try #require(!modules.isEmpty)
        return modules
    }

    func modules(in folder: String) throws -> [String] {
        let isOneModule = ["ViewportKit", "Catalog", "inview"].contains(folder)
        return isOneModule ? [folder] : try Files.entries(of: Self.sources + "/" + folder).map(\.name)
    }

    @Test func aFolderUsesOnlyThoseBelowIt() throws {
        #expect(try Files.entries(of: Self.sources).map(\.name).sorted() == Self.folders.sorted())
        for (level, folder) in Self.folders.enumerated() {
            let above = try Self.folders.dropFirst(level + 1).flatMap(modules)
            #expect(try imports(under: folder).intersection(above) == [], "in \(folder)")
        }
    }

    @Test func theLibraryImportsOnlyFoundation() throws {
        #expect(try imports(under: "ViewportKit") == ["Foundation"])
    }

    @Test func theBrowsersModelKnowsNoThreadsFilesOrTerminal() throws {
        let values: Set = ["Catalog", "Graphics", "Imaging", "Requests", "ScreenBasics", "Support"]
        #expect(try imports(under: "App/BrowserModel").subtracting(values) == [])
    }

    @Test(arguments: ["Pipeline", "Batch", "Saving", "Bytes"]) func workOnPicturesKnowsNoListFormats(module: String)
        throws
    {
        #expect(try !imports(under: "Engine/" + module).contains("Formats"))
    }
}
