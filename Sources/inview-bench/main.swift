import Foundation
import Platform
import Support

/// Runs the cases named as arguments, or all of them, and prints a table.
let cases: KeyValuePairs<String, () throws -> Void> = [
    "fling": FlingCases.baseline,
    "hang-up": Responsiveness.hangUp,
    "redraw": Responsiveness.redraw,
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
