import Foundation
import Harness
import Platform
import Support

/// Runs the cases that the patterns pick, or all of them, and prints a table.
func runCases(pickedBy patterns: [String]) throws {
    let cases = patterns.isEmpty ? Case.all : Case.all + Case.onRequest
    for pattern in patterns where !cases.contains(where: { $0.isPicked(by: pattern) }) {
        throw Failure("no case \(pattern); there are: \(cases.map(\.name).joined(separator: " "))")
    }
    Report.begin()
    for benchmark in cases where patterns.isEmpty || patterns.contains(where: benchmark.isPicked) {
        try benchmark.run()
    }
}

System.prepareProcess()
do {
    try interruptWaitsOnSignals()
    try runCases(pickedBy: System.arguments)
} catch let interruption as Interruption {
    exit(interruption.exitStatus)
} catch {
    try? Descriptor.standardError.write("inview-bench: \(error)\n")
    exit(1)
}
