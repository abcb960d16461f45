import Foundation
import Platform
import Support

let cases: KeyValuePairs<String, () throws -> Void> = [
    "fling": FlingCases.baseline,
    "progressive": FlingCases.progressive,
    "camera": FlingCases.camera,
    "dead-links": FlingCases.deadLinks,
    "fidelity": EconomyCases.fidelity,
    "resume": EconomyCases.resume,
    "share": EconomyCases.share,
    "second-run": EconomyCases.secondRun,
    "fzf": FzfCases.fileAndPipe,
    "formats": FormatCases.allFormats,
    "marks": MarksCases.millionMarks,
    "folder": BulkCases.folder,
    "save": BulkCases.save,
    "memory": BulkCases.memory,
    "hang-up": ResponsivenessCases.hangUp,
    "redraw": ResponsivenessCases.redraw,
    "scroll-bytes": ResponsivenessCases.scrollBytes,
]

/// Runs the cases that are named, or all of them, and prints a table.
@MainActor
func runCases(named wanted: [String]) throws {
    let known = cases.map(\.key)
    for name in wanted where !known.contains(name) {
        throw Failure("no case \(name); there are: \(known.joined(separator: " "))")
    }
    Report.begin()
    for (name, run) in cases where wanted.isEmpty || wanted.contains(name) {
        try run()
    }
}

System.prepareProcess()
do {
    try runCases(named: Array(CommandLine.arguments.dropFirst()))
} catch {
    try? Descriptor.standardError.write("inview-bench: \(error)\n")
    exit(1)
}
