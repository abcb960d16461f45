import CFuzzer
import Fuzzing
import Platform
import Support

// Usage: inview-fuzz TARGET CORPUS [libFuzzer's flags]. `make fuzz` builds it with libFuzzer and runs each target.
enum Chosen {
    static let target: FuzzTarget? = FuzzTarget.all.first { $0.name == CommandLine.arguments.dropFirst().first }
}

if let target = Chosen.target, CommandLine.arguments.count > 2 {
    try Files.makeFolder(CommandLine.arguments[2])
    for (number, seed) in try target.seeds().enumerated() {
        try DraftFile(in: CommandLine.arguments[2], holding: seed).replace("seed-\(number)")
    }
    fuzzer_run(CommandLine.argc - 1, CommandLine.unsafeArgv + 1) { start, count in
        do { try Chosen.target?.check(Array(UnsafeBufferPointer(start: start, count: count))) } catch {
            fatalError("\(error)")
        }
        return 0
    }
} else {
    print(FuzzTarget.all.map(\.name).joined(separator: " "))
}
