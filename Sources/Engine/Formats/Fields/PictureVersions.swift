/// The fields that hold one picture in several sizes, such as `url_s` and `url_l`.
struct PictureVersions {
    /// Widths nearer than this are those of two pictures, or are no widths.
    private static let leastStep: Double = 1.05
    /// Each is looked for in every record, and few lists have more.
    private static let mostOtherSizes: Int = 20

    /// The largest first. There is always one.
    let fields: [FieldSurvey]

    init(of picture: FieldSurvey, among others: [FieldSurvey]) {
        let versions = others.filter { Self.isOtherSize($0, of: picture) }
        let all = [picture] + versions.prefix(Self.mostOtherSizes)
        // A plain `url` that is the same as `square_url` is no larger than that.
        func size(of field: FieldSurvey) -> PictureSize {
            all.filter { $0.values == field.values }.map(\.size).min() ?? field.size
        }
        let measured = all.map { (field: $0, width: $0.width ?? 0, size: size(of: $0)) }
        if all.allSatisfy({ $0.width != nil }) {
            fields = measured.sorted { ($0.width, $0.size) > ($1.width, $1.size) }.map(\.field)
        } else {
            fields = measured.sorted { ($0.size, $0.width) > ($1.size, $1.width) }.map(\.field)
        }
    }

    var largest: FieldSurvey { fields[0] }
    var smaller: [FieldSurvey] { Array(fields.dropFirst()) }

    /// Those that may be larger after all: that a plain file outdoes a large one is only a custom.
    var doubtful: [FieldSurvey] {
        guard largest.size == .plainFile, largest.width == nil else { return [] }
        return smaller.filter { $0.size == .large }
    }

    func contains(_ field: FieldSurvey) -> Bool {
        fields.contains { $0.name == field.name }
    }

    private static func isOtherSize(_ field: FieldSurvey, of picture: FieldSurvey) -> Bool {
        guard field.name != picture.name, field.couldBeVersion(of: picture) else { return false }
        guard field.isUnwieldy == picture.isUnwieldy else { return false }
        let widthsDiffer = isAlwaysWider(field, than: picture) || isAlwaysWider(picture, than: field)
        let haveOneStem = PictureSize.stem(of: field.meaning) == PictureSize.stem(of: picture.meaning)

        // Other elements of an array are other pictures, unless their widths or labels say otherwise.
        let elements = field.path.steps.filter(FieldPath.isNumber)
        if elements != picture.path.steps.filter(FieldPath.isNumber) {
            let sizesDiffer = widthsDiffer || field.labelledSize != picture.labelledSize
            return haveOneStem && sizesDiffer && !field.hasOwnID
        }
        if haveOneStem { return field.size != picture.size || widthsDiffer }
        return widthsDiffer && areCousins(field.path, picture.path)
    }

    private static func isAlwaysWider(_ field: FieldSurvey, than other: FieldSurvey) -> Bool {
        var isEverWider = false
        for (record, width) in field.widths {
            guard let otherWidth = other.widths[record] else { continue }
            if width < otherWidth { return false }
            if Double(width) > Double(otherWidth) * leastStep { isEverWider = true }
        }
        return isEverWider
    }

    /// As `images.web.url` and `images.print.url` are.
    private static func areCousins(_ first: FieldPath, _ second: FieldPath) -> Bool {
        let grandparents = first.parents.dropLast()
        return !grandparents.isEmpty && grandparents == second.parents.dropLast() && first.last == second.last
    }
}
