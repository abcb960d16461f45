import Harness
import Testing

@testable import Fixtures

/// What the files among and beside a folder's pictures say of them.
struct CaptionTests {
    static let coco = """
        {"images": [{"id": 7, "file_name": "1.png", "coco_url": "http://127.0.0.1:1/1.png"},
                    {"id": 8, "file_name": "2.png", "coco_url": "http://127.0.0.1:1/2.png"}],
         "annotations": [{"image_id": 8, "caption": "two"}, {"image_id": 7, "caption": "one"},
                         {"image_id": 7, "category_id": 1}, {"image_id": 7, "category_id": 2}],
         "categories": [{"id": 1, "name": "heron"}, {"id": 2, "name": "boat"}]}
        """
    static let layouts: [[String: String]] = [
        ["val/1.txt": "one\n", "val/2.png.txt": "\u{FEFF}two"],
        ["val/1.json": #"{"caption": "one"}"#, "val/2.json": #"{"caption": "two"}"#],
        ["val/metadata.csv": "file_name,caption\n2.png,two\n1.png,one\n"],
        ["val/metadata.jsonl": #"{"file_name":"2.png","caption":"two"}\#n{"file_name":"./1.png","caption":"one"}"#],
        ["annotations/captions_val.json": coco],
    ]

    let site: TestSite
    var workspace: Workspace { site.workspace }

    init() throws {
        site = try TestSite()
        for number in 1...2 { try workspace.write("val/\(number).png", TestSite.picture(number)) }
    }

    @Test(arguments: layouts) func namesStayUnlessAFieldIsAskedFor(files: [String: String]) throws {
        for (name, text) in files { try workspace.write(name, text.utf8) }
        #expect(try workspace.names(in: workspace.path("val")) == ["1.png", "2.png"])
        #expect(try workspace.names(in: workspace.path("val"), "--name-field", "caption") == ["one", "two"])
    }

    @Test(arguments: layouts) func thePreviewShowsTheSelectedPicturesCaption(files: [String: String]) throws {
        for (name, text) in files { try workspace.write(name, text.utf8) }
        let session = try site.browse(workspace.path("val"))
        try session.wait(for: "caption", " one")
        try session.press("j")
        try session.wait("the caption is the second one's") { $0.shows(" two") && !$0.shows(" one") }
    }

    @Test func cocosAnnotationsAreAListThemselves() throws {
        let file = try workspace.write("instances.json", Self.coco.utf8)
        #expect(try workspace.pictures(in: file, "--base", workspace.path("val")) == [1, 2])
        #expect(try workspace.names(in: file, "--name-field", "categories") == ["heron, boat", "2.png"])
        try site.browse(file).wait(for: "heron, boat")
    }
}
