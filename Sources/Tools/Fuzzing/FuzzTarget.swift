import Support

/// A parser written here, some good input for it, and what must hold for any input. Not crashing is the first thing.
package struct FuzzTarget: Sendable {
    package static let all: [FuzzTarget] = [
        FuzzTarget(name: "lists", seeds: ListFuzzing.seeds, check: ListFuzzing.check),
        FuzzTarget(name: "parquet", seeds: ParquetFuzzing.seeds, check: ParquetFuzzing.check),
        FuzzTarget(name: "zip", seeds: ContainerFuzzing.zipSeeds, check: ContainerFuzzing.check),
        FuzzTarget(name: "tar", seeds: ContainerFuzzing.tarSeeds, check: ContainerFuzzing.checkTar),
        FuzzTarget(name: "xlsx", seeds: WorkbookFuzzing.seeds, check: WorkbookFuzzing.check),
        FuzzTarget(name: "terminal", seeds: TerminalFuzzing.seeds, check: TerminalFuzzing.check),
        FuzzTarget(name: "jpeg", seeds: JPEGFuzzing.seeds, check: JPEGFuzzing.check),
        FuzzTarget(name: "partial", seeds: PartialFuzzing.seeds, check: PartialFuzzing.check),
        FuzzTarget(name: "pictures", seeds: PictureFuzzing.seeds, check: PictureFuzzing.check),
        FuzzTarget(name: "cache", seeds: CacheFuzzing.seeds, check: CacheFuzzing.check),
        FuzzTarget(name: "marks", seeds: MarksFuzzing.seeds, check: MarksFuzzing.check),
    ]

    package let name: String
    package let seeds: @Sendable () throws -> [[UInt8]]
    /// Throws if the input breaks a promise. Refusing the input breaks none.
    package let check: @Sendable ([UInt8]) throws -> Void
}

func require(_ condition: Bool, _ promise: String) throws {
    if !condition { throw Failure("a broken promise: \(promise)") }
}
