/// One field, judged by its name and by its values in the first records.
struct FieldSurvey {
    /// Of the values that are there, the share that are of each kind.
    struct Shares {
        let web: Double
        let addresses: Double
        /// By their endings, or by the media types beside them.
        let pictures: Double
        let pages: Double
        let unwieldy: Double
        let distinct: Double
    }

    /// Low, since a column of addresses often has "none" and the like in it.
    private static let leastShareOfAddresses: Double = 0.3

    let name: String
    let path: FieldPath
    let meaning: FieldName
    /// Without the empty ones.
    let values: [String]
    /// The share of the records that have a value.
    let coverage: Double
    let shares: Shares
    /// Of the picture, by record, where the list gives it.
    private(set) var widths: [Int: Int] = [:]
    /// As a neighbour gives it in a word: `"size": "large"`.
    private(set) var labelledSize: PictureSize = .unstated
    /// How many other records lie on the way to the picture. The record's own has none.
    private(set) var remoteness: Int = 0
    /// Whether the object that holds the picture has an id, as one of several pictures has and one of its sizes has not.
    private(set) var hasOwnID: Bool = false

    /// The fields in the order they first appear.
    static func of(_ sample: FieldSample) -> [FieldSurvey] {
        let untyped = sample.names.map { FieldSurvey($0, in: sample, types: []) }
        let plainPictures = plainPicturesByObject(among: untyped)
        return untyped.map { field in
            let types = field.mediaTypes(in: sample, beside: plainPictures[field.path.parents] ?? [])
            return types.isEmpty ? field : FieldSurvey(field.name, in: sample, types: types)
        }
    }

    private init(_ name: String, in sample: FieldSample, types: [String]) {
        self.name = name
        path = FieldPath(name)
        meaning = FieldName(name)
        values = sample[name].map(\.text)
        coverage = min(1, share(values.count, of: sample.recordCount))
        shares = Shares(of: values, besideTypes: types)

        guard holdsAddresses else { return }
        widths = sample.widths(of: path)
        if let label = sample[path.sibling("size")].first { labelledSize = PictureSize(FieldName(label.text)) }
        remoteness = sample.relatedRecords(onWayTo: path)
        hasOwnID = sample.hasSibling("id", of: path)
    }

    var holdsAddresses: Bool { shares.addresses >= Self.leastShareOfAddresses }
    var isWeb: Bool { shares.web >= 0.5 }
    var endsLikePictures: Bool { shares.pictures >= 0.5 }
    var endsLikePages: Bool { shares.pages >= 0.5 }
    var isUnwieldy: Bool { shares.unwieldy > 0.5 }
    var keepsRepeating: Bool { shares.distinct < 0.5 }
    var width: Int? { widths.values.max() }

    var size: PictureSize {
        guard labelledSize == .unstated else { return labelledSize }
        let named = PictureSize(meaning)
        return named == .unstated && FieldName(path.last).saysFile ? .plainFile : named
    }

    var isNamedAsPage: Bool { FieldName(path.last).saysPageAboutPicture }

    /// Whether it is the record's own, is not said to be anything else, and is not one of many.
    var isPlainMember: Bool { remoteness == 0 && !meaning.saysSomethingElse && !path.isOfLaterElement }

    var looksLikePictures: Bool {
        if meaning.saysSomethingElse || isNamedAsPage { return false }
        return endsLikePictures || (meaning.saysPicture && !endsLikePages)
    }

    /// Whether it looks like pictures, or has addresses of the same sort as a field that does.
    func couldBeVersion(of picture: FieldSurvey) -> Bool {
        guard isWeb == picture.isWeb else { return false }
        if looksLikePictures { return true }
        let isAlike = host == picture.host && endsLikePictures == picture.endsLikePictures
        return isAlike && !meaning.saysSomethingElse && !isNamedAsPage
    }

    var hasSeveralInOneValue: Bool {
        values.lazy.compactMap(EmbeddedAddress.init).contains(where: \.isOneOfSeveral)
    }

    /// Such as `img/heron` under "image". Without an ending, only the name makes them paths.
    var holdsPathsByName: Bool {
        guard path.parents.isEmpty, meaning.saysOnlyPicture, !keepsRepeating else { return false }
        return values.count(where: \.couldBeRelativePath) * 2 > values.count
    }

    /// Of the first value.
    var host: Substring? { values.first?.split(separator: "/").dropFirst().first }
}

extension FieldSurvey.Shares {
    /// `types` are the media types that the same object gives, if it gives any.
    fileprivate init(of values: [String], besideTypes types: [String]) {
        let traits = values.map(ValueTraits.init)
        func shareThat(_ holds: (ValueTraits) -> Bool) -> Double { share(traits.count(where: holds), of: traits.count) }

        web = shareThat { $0.isWeb }
        addresses = shareThat { $0.isAddress }
        unwieldy = shareThat { $0.isUnwieldy }
        distinct = share(Set(values).count, of: values.count)
        let endingLikePictures = shareThat { $0.isPicture && !$0.isPageNamedAfterFile }
        let endingLikePages = shareThat { $0.isPage || $0.isPageNamedAfterFile }

        // A type speaks only for the addresses whose endings say nothing.
        let silent = max(0, web - endingLikePictures - endingLikePages)
        let mediaTypes = types.map { MediaType($0) }
        let hasPictureType = mediaTypes.contains(.picture)
        let hasOnlyOtherTypes = !hasPictureType && mediaTypes.contains(.noPicture)
        let typedAsPictures = share(mediaTypes.count { $0 == .picture }, of: mediaTypes.count)
        pictures = endingLikePictures + silent * typedAsPictures
        pages = endingLikePages + (hasOnlyOtherTypes ? silent : 0)
    }
}

/// What part of the whole a count is, from 0 to 1. Of nothing, it is 0.
func share(_ count: Int, of total: Int) -> Double {
    Double(count) / Double(max(1, total))
}
