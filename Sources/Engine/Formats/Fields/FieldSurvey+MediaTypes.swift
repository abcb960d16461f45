/// A media type says that a record is a picture, and not which of its addresses is.
extension FieldSurvey {
    /// For each object, by the steps to it, those that lie in it at any depth.
    static func plainPicturesByObject(among fields: [FieldSurvey]) -> [[String]: [FieldSurvey]] {
        var pictures: [[String]: [FieldSurvey]] = [:]
        for field in fields where field.isPlainlyPicture {
            for depth in 0...field.path.parents.count {
                pictures[Array(field.path.parents.prefix(depth)), default: []].append(field)
            }
        }
        return pictures
    }

    /// Whether its URLs end like pictures, and nothing calls them a lesser size or something else.
    private var isPlainlyPicture: Bool {
        guard isWeb, endsLikePictures, looksLikePictures, !isSameFewAgain else { return false }
        return size >= .unstated && !meaning.saysSmall && !meaning.saysDecoration && !meaning.saysExtra
    }

    /// Those that the same object gives, unless they are explained by one of `plainPictures`.
    func mediaTypes(in sample: FieldSample, beside plainPictures: [FieldSurvey]) -> [String] {
        guard holdsAddresses, let typeField = sample.mediaTypeFields[path.parents] else { return [] }
        let types = sample[typeField].map(\.text)

        let pictureCount = types.count { MediaType($0) == .picture }
        // `image/jpeg` does not describe a TIFF.
        let hasUnwieldyType = types.contains(where: Self.isUnwieldyType)
        let describedInstead = plainPictures.contains { other in
            if other.isUnwieldy, !hasUnwieldyType { return false }
            return other.remoteness == remoteness && other.values.count * 2 >= pictureCount
        }
        if describedInstead, pictureCount > 0, !endsLikePictures { return [] }

        // A book's media type says nothing against its `cover`.
        return meaning.saysPicture ? types.filter { MediaType($0) != .noPicture } : types
    }

    /// Such as `image/tiff` and `image/svg+xml`, which name their files' endings.
    private static func isUnwieldyType(_ type: String) -> Bool {
        let ending = type.dropFirst("image/".count).prefix(while: \.isLetter)
        return ValueTraits("picture.\(ending)").isUnwieldy
    }
}
