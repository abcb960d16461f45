/// The way from a record to one of its fields, such as `photos.1.url`.
struct FieldPath {
    /// There is always one.
    let steps: [String]

    init(_ name: String) {
        let parts = name.split(separator: ".").map(String.init)
        // A heading such as "No. of photos" is no path.
        let isHeading = parts.isEmpty || parts.contains { $0.hasPrefix(" ") }
        steps = isHeading ? [name] : parts
    }

    init(steps: some Sequence<String>) {
        self.init(steps.joined(separator: "."))
    }

    static func isNumber(_ step: String) -> Bool { Int(step) != nil }

    var name: String { steps.joined(separator: ".") }
    var last: String { steps[steps.count - 1] }
    /// The steps to the object or array that holds the field.
    var parents: [String] { steps.dropLast() }

    var isInArray: Bool { steps.dropFirst().contains(where: Self.isNumber) }
    var isOfLaterElement: Bool { steps.dropFirst().contains { Self.isNumber($0) && $0 != "1" } }
    /// The name without the numbers of array elements, so that `images.2.src` is `images.src`.
    var family: String { steps.filter { !Self.isNumber($0) }.joined(separator: ".") }

    /// The name of another field of the same object.
    func sibling(_ step: String) -> String {
        (parents + [step]).joined(separator: ".")
    }

    /// What is left of this path where it parts from another.
    func parting(from other: FieldPath) -> FieldPath {
        let sharedCount = zip(parents, other.parents).prefix { $0 == $1 }.count
        return FieldPath(steps: steps.dropFirst(sharedCount))
    }

    /// Whether the way leads through some other thing, as `album.name` does and `metadata.name` does not.
    var leadsElsewhere: Bool { parents.contains(where: Self.namesAnotherThing) }

    static func namesAnotherThing(_ step: String) -> Bool {
        let meaning = FieldName(step)
        let namesText = meaning.saysBody || meaning.titleScore >= TitleField.leastPromiseOfTitle
        return !meaning.saysWrapper && !meaning.saysPicture && !namesText
    }
}
