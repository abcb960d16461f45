import Foundation
import Platform
import Support

/// Runs the cases named as arguments, or all of them, and prints a table.
let cases: KeyValuePairs<String, () throws -> Void> = [
    "fling": FlingCases.baseline,
    "progressive": FlingCases.progressive, "camera": FlingCases.camera, "dead-links": FlingCases.deadLinks,
    "fidelity": EconomyCases.fidelity,
    "resume": EconomyCases.resume, "share": EconomyCases.share, "second-run": EconomyCases.secondRun,
    "fzf": ListCases.besideFzf, "formats": ListCases.formats, "folder": EconomyCases.folder, "save": EconomyCases.save,
    "memory": EconomyCases.memory,
    "hang-up": Responsiveness.hangUp, "redraw": Responsiveness.redraw, "scroll-bytes": Responsiveness.scrollBytes,
]

System.prepareProcess()
let wanted: [String] = Array(CommandLine.arguments.dropFirst())
do {
    if let unknown = wanted.first(where: { name in !cases.contains { $0.key == name } }) {
        throw Failure("no case \(unknown); there are: \(cases.map(\.key).joined(separator: " "))")
    }
    Report.begin()
    for (name, run) in cases where wanted.isEmpty || wanted.contains(name) { try run() }
} catch {
    try? Descriptor.standardError.write("inview-bench: \(error)\n")
    exit(1)
}
