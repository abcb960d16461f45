import Catalog
import Foundation
import Support

/// One field, judged by its name and by its values in the first records.
struct FieldSurvey {
    let name: String
    let meaning: FieldName
    /// Of the picture, where a field beside this one gives it.
    let width: Int?
    private let values: [String]
    /// Each is a share of the values that are there, except `coverage`, which is the share that are.
    private let coverage: Double
    private let web: Double
    private let addresses: Double
    private let pictures: Double
    private let pages: Double
    private let distinct: Double

    /// The fields in the order they first appear.
    static func of(_ records: [[Field]]) -> [FieldSurvey] {
        var (order, values): ([String], [String: [String]]) = ([], [:])
        for field in records.joined() {
            if values[field.name] == nil { order.append(field.name) }
            values[field.name, default: []] += field.value.isEmpty ? [] : [field.value]
        }
        return order.map { name in
            let widths = ["url", "Url", "src"].map { name.replacing($0, with: $0 == "Url" ? "Width" : "width") }.filter
            { $0 != name }.compactMap { values[$0] }
            return FieldSurvey(
                name: name, values: values[name] ?? [], width: widths.joined().compactMap { Int($0) }.max(),
                recordCount: records.count)
        }
    }

    private init(name: String, values: [String], width: Int?, recordCount: Int) {
        self.width = width.flatMap { (1...100_000).contains($0) ? $0 : nil }
        func share(_ count: Int) -> Double { Double(count) / Double(max(1, values.count)) }
        let kinds = values.map(Value.init)
        (self.name, self.values, meaning) = (name, values, FieldName(name))
        coverage = min(1, Double(values.count) / Double(max(1, recordCount)))
        web = share(kinds.count(where: \.isWeb))
        addresses = share(kinds.count(where: \.isAddress))
        pictures = share(kinds.count(where: \.isPicture))
        pages = share(kinds.count(where: \.isPage))
        distinct = share(Set(values).count)
    }

    var holdsAddresses: Bool { addresses >= 0.3 }
    var isWeb: Bool { web >= 0.5 }
    var endsLikePictures: Bool { pictures >= 0.5 }
    var looksLikePictures: Bool {
        !meaning.saysSomethingElse && (endsLikePictures || (meaning.saysPicture && pages < 0.5))
    }
    var host: Substring? { values.first?.split(separator: "/").dropFirst().first }

    /// The name without the numbers of array elements, so that `images.2.src` is `images.src`.
    var family: String { name.split(separator: ".").filter { Int($0) == nil }.joined(separator: ".") }
    var hasSeveralInOneValue: Bool { values.contains { EmbeddedAddress(in: $0)?.isOneOfSeveral == true } }

    func hasSameValues(as other: FieldSurvey) -> Bool { values == other.values }

    var pictureScore: Double {
        var score = 4 * pictures - 4 * pages + 3 * coverage + 2 * addresses
        if meaning.saysPicture { score += 3 }
        if meaning.saysLarge { score += 2 }
        if meaning.saysPictureTwice { score += 1 }
        if let width, endsLikePictures { score += 0.6 * max(0, log2(Double(width) / 100)) }
        if meaning.saysAddress { score += 0.5 }
        if meaning.saysSomethingElse { score -= 9 }
        // A bare file name beside a URL is usually where someone once saved it.
        if isWeb { score += 7.5 }
        // The same few again and again are licences or avatars.
        if values.count >= 4, distinct < 0.5 { score -= 2 }
        return score
    }

    var titleScore: Double {
        // The same few words again and again are a type or a size.
        guard !values.isEmpty, !isWeb, distinct >= 0.5 || meaning.titleScore > 0 || meaning.saysPerson else { return 0 }
        let wordy =
            Double(values.count { $0.prefix(40).count(where: \.isLetter) * 2 >= min(40, $0.count) })
            / Double(values.count)
        var score = meaning.titleScore + wordy + distinct + 3 * (coverage - 1) - 0.3 * Double(name.count { $0 == "." })
        if meaning.saysPerson, meaning.titleScore > 0 { score -= meaning.titleScore }
        if meaning.saysPlace || (meaning.saysSomethingElse && !meaning.saysPerson) { score -= 2.5 }
        if values.map(\.utf8.count).reduce(0, +) > 200 * values.count { score -= 1.5 }
        if values.contains(where: { $0.contains(" ") }) { score += 0.3 }
        return score
    }
}
