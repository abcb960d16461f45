import CFuzzer
import Fuzzing
import Platform

// Usage: inview-fuzz TARGET CORPUS [libFuzzer's flags]. `make fuzz` builds it with libFuzzer and runs each target.
// Without arguments, it lists the targets.

/// Static, because the C function that libFuzzer calls can capture nothing.
enum Chosen {
    static let name: String? = CommandLine.arguments.dropFirst().first
    static let target: FuzzTarget? = FuzzTarget.all.first { $0.name == name }
}

/// libFuzzer notices only crashes, so a broken promise becomes one.
func checkInput(at start: UnsafePointer<UInt8>?, count: Int) -> Int32 {
    let bytes = Array(UnsafeBufferPointer(start: start, count: count))
    do {
        try Chosen.target?.check(bytes)
    } catch {
        fatalError("\(error)")
    }
    return 0
}

func writeSeeds(of target: FuzzTarget, into corpus: String) throws {
    try Files.makeFolder(corpus)
    for (number, seed) in try target.seeds().enumerated() {
        try DraftFile(in: corpus, holding: seed).replace("seed-\(number)")
    }
}

if let target = Chosen.target, CommandLine.arguments.count > 2 {
    try writeSeeds(of: target, into: CommandLine.arguments[2])
    // The target's name takes the place of the program's, which libFuzzer skips.
    fuzzer_run(CommandLine.argc - 1, CommandLine.unsafeArgv + 1, checkInput)
} else {
    print(FuzzTarget.all.map(\.name).joined(separator: " "))
}
