import Catalog

/// One field, judged by its name and by its values in the first records.
struct FieldSurvey {
    /// Of the values that are there, the share that are of each kind.
    struct Shares {
        let web: Double
        let addresses: Double
        let pictures: Double
        let pages: Double
        let distinct: Double
    }

    /// A larger number beside a picture is not its width.
    private static let believableWidths: ClosedRange<Int> = 1...100_000
    /// Low, since a column of addresses often has "none" and the like in it.
    private static let leastShareOfAddresses: Double = 0.3
    /// How the name of a picture's field turns into that of its width: `url_o` and `width_o`.
    private static let widthNames: [(ofAddress: String, ofWidth: String)] = [
        ("url", "width"), ("Url", "Width"), ("src", "width"),
    ]

    let name: String
    let meaning: FieldName
    /// Of the picture, where a field beside this one gives it.
    let width: Int?
    /// Without the empty ones.
    let values: [String]
    /// The share of the records that have a value.
    let coverage: Double
    let shares: Shares

    /// The fields in the order they first appear.
    static func of(_ records: [[Field]]) -> [FieldSurvey] {
        var names: [String] = []
        var values: [String: [String]] = [:]
        for field in records.joined() {
            if values[field.name] == nil {
                names.append(field.name)
                values[field.name] = []
            }
            if !field.value.isEmpty { values[field.name]?.append(field.value) }
        }
        return names.map { name in
            FieldSurvey(
                name: name, values: values[name] ?? [], width: width(beside: name, among: values),
                recordCount: records.count)
        }
    }

    private static func width(beside name: String, among values: [String: [String]]) -> Int? {
        var widths: [Int] = []
        for word in widthNames {
            let widthName = name.replacing(word.ofAddress, with: word.ofWidth)
            guard widthName != name, let texts = values[widthName] else { continue }
            widths += texts.compactMap { Int($0) }
        }
        guard let widest = widths.max(), believableWidths.contains(widest) else { return nil }
        return widest
    }

    private init(name: String, values: [String], width: Int?, recordCount: Int) {
        self.name = name
        self.values = values
        self.width = width
        meaning = FieldName(name)
        coverage = min(1, share(values.count, of: recordCount))
        let traits = values.map(ValueTraits.init)
        shares = Shares(
            web: share(traits.count(where: \.isWeb), of: values.count),
            addresses: share(traits.count(where: \.isAddress), of: values.count),
            pictures: share(traits.count(where: \.isPicture), of: values.count),
            pages: share(traits.count(where: \.isPage), of: values.count),
            distinct: share(Set(values).count, of: values.count))
    }

    var holdsAddresses: Bool { shares.addresses >= Self.leastShareOfAddresses }
    var isWeb: Bool { shares.web >= 0.5 }
    var endsLikePictures: Bool { shares.pictures >= 0.5 }
    var endsLikePages: Bool { shares.pages >= 0.5 }
    var keepsRepeating: Bool { shares.distinct < 0.5 }

    var looksLikePictures: Bool {
        if meaning.saysSomethingElse { return false }
        return endsLikePictures || (meaning.saysPicture && !endsLikePages)
    }

    /// Of the first value.
    var host: Substring? { values.first?.split(separator: "/").dropFirst().first }

    /// The name without the numbers of array elements, so that `images.2.src` is `images.src`.
    var family: String { name.split(separator: ".").filter { Int($0) == nil }.joined(separator: ".") }

    var hasSeveralInOneValue: Bool {
        values.lazy.compactMap(EmbeddedAddress.init).contains(where: \.isOneOfSeveral)
    }
}

/// What part of the whole a count is, from 0 to 1. Of nothing, it is 0.
func share(_ count: Int, of total: Int) -> Double {
    Double(count) / Double(max(1, total))
}
