import Catalog

/// The picture of a document that is one record, such as `{"title": …, "image": …, "more_images": […]}`.
struct OwnPicture {
    let field: FieldPath
    let address: String
    /// Empty where the record has none, as is the thumbnail.
    let name: String
    let thumbnail: String
    /// Whether it is what the document is about, and no cover of a collection.
    let isSubject: Bool

    /// Nil unless the document has a picture outside its arrays.
    init?(of document: JSONValue) {
        guard document.isObject else { return nil }
        let fields = document.fields(.noArrays)
        guard let choice = try? FieldChoice(from: [fields], options: ListOptions()) else { return nil }
        guard choice.pictures.picture.holdsAddresses else { return nil }
        let picture = choice.pictures.picture
        guard picture.looksLikePictures, !picture.meaning.saysSmall else { return nil }

        func value(of name: String?) -> String {
            fields.first { $0.name == name }?.value ?? ""
        }
        field = picture.path
        address = value(of: choice.address)
        name = choice.isNameCertain ? value(of: choice.name) : ""
        thumbnail = value(of: choice.thumbnail)
        isSubject = !picture.meaning.saysDecoration
    }

    /// Whether it comes before the records at this place, which are then further pictures of the same thing.
    func leads(_ place: RecordPlace) -> Bool {
        let array = FieldPath(steps: place.memberNames)
        guard isSubject, !field.parting(from: array).leadsElsewhere else { return false }
        return FieldName(array.last).saysPicture || !place.hasTitles
    }
}
