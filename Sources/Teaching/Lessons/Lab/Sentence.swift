import Support

/// Three words that each take a beat to make.
final class Sentence: Sendable {
    private let lab: Lab
    /// For each word that is made, how many had to be made one after another to get to it.
    private let made: Locked<[String: Int]> = Locked([:])
    private let output: Locked<String> = Locked("")

    init(_ lab: Lab) {
        self.lab = lab
    }

    var printed: String { output.current }
    var rounds: Int { made.current.values.max() ?? 0 }

    func addLater(_ word: String, then done: @escaping Lab.Work) {
        let add = begin(word)
        lab.after(beats: 1) {
            add()
            done()
        }
    }

    func addSlowly(_ word: String) {
        let add = begin(word)
        lab.sleep(beats: 1)
        add()
    }

    func print() {
        let lane = lab.begin("print", .filter)
        let ready = made.current
        let words = ["I", "Love", "U"].map { ready.keys.contains($0) ? $0 : "?" }
        output.withLock { $0 = words.joined(separator: " ") }
        lab.log("print: \(printed)")
        lane.report(.ended(.finished))
    }

    private func begin(_ word: String) -> Lab.Work {
        let lane = lab.begin(word)
        let round = rounds + 1
        return { [self] in
            made.withLock { $0[word] = round }
            lab.log("\"\(word)\" is ready")
            lane.report(.ended(.finished))
        }
    }
}
