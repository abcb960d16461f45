import Harness

/// Something to measure. Its name is a few words with slashes between them, such as `fling/camera/h2`.
struct Case {
    let name: String
    let run: () throws -> Void

    init(_ name: String, _ run: @escaping () throws -> Void) {
        self.name = name
        self.run = run
    }

    /// In the order of the table.
    static var all: [Case] { distant + nearby }

    /// Its peer takes 700 MB, so it runs only when it is named.
    static var onRequest: [Case] { [Case("img2dataset", BatchCases.img2dataset)] }

    /// Any of a name's words will do: `fling/h2` picks three flings, and `camera` all the cases with such files.
    func isPicked(by pattern: String) -> Bool {
        let words = name.split(separator: "/")
        return pattern.split(separator: "/").allSatisfy(words.contains)
    }

    /// Those that cross the fair line.
    private static var distant: [Case] {
        var cases: [Case] = []
        for photos in [Photos.progressive, .camera, .baseline] {
            cases += overEachProtocol("fling/\(photos)") { try FlingCases.fling(through: photos, over: $0) }
        }
        for photos in [Photos.progressive, .camera] {
            cases += overEachProtocol("paging/\(photos)") { try PagingCases.bytes(through: photos, over: $0) }
        }
        cases += overEachProtocol("next-page", ReadingCases.nextPage)
        cases += overEachProtocol("ahead", ReadingCases.nextPageLookingAhead)
        cases += overEachProtocol("preview", ReadingCases.largePreview)
        for (name, terminal) in Personality.ofEachProtocol {
            cases.append(Case("ssh/\(name.lowercased())") { try SSHCases.keys(in: terminal, named: name) })
        }
        cases += overEachProtocol("dead-links", FlingCases.deadLinks)
        cases += overEachProtocol("resume", EconomyCases.resume)
        cases += overEachProtocol("save", BulkCases.save)
        cases += overEachProtocol("check", BatchCases.check)
        cases += overEachProtocol("datasets/shards", DatasetCases.remoteShards)
        cases.append(Case("share", EconomyCases.share))
        cases.append(Case("second-run", EconomyCases.secondRun))
        return cases
    }

    private static var nearby: [Case] {
        [
            Case("fidelity", EconomyCases.fidelity),
            Case("fzf", FzfCases.fileAndPipe),
            Case("formats", FormatCases.allFormats),
            Case("where", QuestionCases.millionRows),
            Case("million/checking") { try BatchCases.memory(of: "check") },
            Case("million/saving") { try BatchCases.memory(of: "save") },
            Case("datasets/addresses", DatasetCases.manyAddresses),
            Case("marks", MarksCases.millionMarks),
            Case("folder", BulkCases.folder),
            Case("zoom", BulkCases.zoom),
            Case("memory", BulkCases.memory),
            Case("hang-up", ResponsivenessCases.hangUp),
            Case("redraw", ResponsivenessCases.redraw),
            Case("scroll-bytes", ResponsivenessCases.scrollBytes),
        ]
    }

    private static func overEachProtocol(_ name: String, _ run: @escaping (Nginx.HTTPVersion) throws -> Void) -> [Case]
    {
        [Case(name + "/h2") { try run(.http2) }, Case(name + "/h1") { try run(.http1) }]
    }
}
