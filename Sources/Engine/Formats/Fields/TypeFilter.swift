import Support

/// Tells the pictures from the other files of a list by their media types, as in a browser's log of requests.
struct TypeFilter {
    /// The field that holds the types.
    let field: String
    /// Whether the first records have any that is no picture's.
    let findsOtherFiles: Bool
    let findsPictures: Bool
    private let isAddressNamedAsPicture: Bool

    /// Nil unless a field gives the types of the files at these addresses.
    init?(for picture: FieldSurvey, among fields: [FieldSurvey], in sample: FieldSample) {
        // The type beside a thumbnail is that of the file that it shows.
        guard !picture.meaning.saysSmall else { return nil }
        let sibling = sample.mediaTypeFields[picture.path.parents]
        guard let field = sibling ?? Self.unclaimedTypeField(among: fields, in: sample) else { return nil }
        guard Self.agree(types: sample[field], addresses: sample[picture.name]) else { return nil }

        let types = sample[field].map { MediaType($0.text) }
        self.field = field
        findsOtherFiles = types.contains(.noPicture)
        findsPictures = types.contains(.picture)
        isAddressNamedAsPicture = picture.meaning.saysPicture
        // A `cover` beside nothing but `application/pdf` is not what the type describes.
        if isAddressNamedAsPicture, !findsPictures { return nil }
    }

    func keeps(address: RawBytes, ofType type: RawBytes) -> Bool {
        switch MediaType(type) {
        case .picture: true
        case .noPicture: false
        case .vague, .missing: isAddressNamedAsPicture || ValueTraits(address.text).isPicture
        }
    }

    /// Without the fields that the records of pictures lack: a log's `redirectURL` may end like a picture, and is rare.
    static func fieldsOfPictureRecords(_ fields: [FieldSurvey], in sample: FieldSample) -> [FieldSurvey] {
        guard let typeField = unclaimedTypeField(among: fields, in: sample) else { return fields }
        let pictureRecords = Set(sample[typeField].filter { MediaType($0.text) == .picture }.map(\.record))
        let present = fields.filter { field in
            sample[field.name].count { pictureRecords.contains($0.record) } * 2 >= pictureRecords.count
        }
        return present.contains(where: \.holdsAddresses) ? present : fields
    }

    /// The commonest type that has no address beside it, and so is that of the record as a whole.
    private static func unclaimedTypeField(among fields: [FieldSurvey], in sample: FieldSample) -> String? {
        let withAddresses = Set(fields.filter(\.isWeb).map(\.path.parents))
        let unclaimed = fields.filter { field in
            let isTypeField = sample.mediaTypeFields[field.path.parents] == field.name
            return isTypeField && !field.path.isInArray && !withAddresses.contains(field.path.parents)
        }
        return unclaimed.max { $0.coverage < $1.coverage }?.name
    }

    /// If most of the addresses that are said to be no pictures end like pictures, the types are of something else.
    private static func agree(types: [FieldSample.Value], addresses: [FieldSample.Value]) -> Bool {
        let otherRecords = Set(types.filter { MediaType($0.text) == .noPicture }.map(\.record))
        let otherAddresses = addresses.filter { otherRecords.contains($0.record) }
        return otherAddresses.count { ValueTraits($0.text).isPicture } * 2 <= otherAddresses.count
    }
}
