/// A lesson's words. In its file, each paragraph starts with a key and a colon.
package struct LessonText {
    struct Choice {
        let text: String
        let isRight: Bool
    }

    private let paragraphs: [(key: String, text: String)]

    init(_ file: String) {
        paragraphs = file.split(separator: "\n\n").map { paragraph in
            let key = paragraph.prefix { $0 != ":" }
            let text = paragraph.trimmingPrefix(key + ": ").split(separator: "\n").joined(separator: " ")
            return (String(key), text)
        }
    }

    /// These three come before the prediction, and must not give it away.
    package var title: String { all("title").joined() }
    var idea: String { all("idea").joined() }
    var question: String { all("question").joined() }

    var choices: [Choice] {
        let offered = paragraphs.filter { $0.key == "right" || $0.key == "wrong" }
        return offered.map { Choice(text: $0.text, isRight: $0.key == "right") }
    }

    /// What the exercise asks for.
    package var goal: String { all("goal").joined() }
    /// Each gives more away than the one before.
    package var hints: [String] { all("hint") }
    /// Where inview does the same, if it does.
    package var realFile: String? { all("real").first }

    /// What to make of a version's run. That of the broken one answers the question.
    package func explanation(of version: Version) -> String {
        all(version.rawValue).joined()
    }

    private func all(_ key: String) -> [String] {
        paragraphs.filter { $0.key == key }.map(\.text)
    }
}
