/// Decides between taking a repeated element as the record and going into those that repeat inside it.
extension XMLPlace {
    /// Nil if nothing inside these elements repeats.
    static func best(inside parents: [XMLTree], at path: [String], urlField: String?) -> XMLPlace? {
        var tags: [String] = []
        var elements: [String: [XMLTree]] = [:]
        var repeatedTags: Set<String> = []
        for parent in parents.prefix(FieldChoice.sampleSize) {
            var tagsInParent: Set<String> = []
            for child in parent.children {
                if elements[child.tag] == nil { tags.append(child.tag) }
                elements[child.tag, default: []].append(child)
                if tagsInParent.contains(child.tag) { repeatedTags.insert(child.tag) }
                tagsInParent.insert(child.tag)
            }
        }
        let places = tags.compactMap { tag in
            best(
                atOrInside: elements[tag] ?? [], at: path + [tag], repeats: repeatedTags.contains(tag),
                urlField: urlField)
        }
        return places.max { $0.rank < $1.rank }
    }

    private static func best(atOrInside elements: [XMLTree], at path: [String], repeats: Bool, urlField: String?)
        -> XMLPlace?
    {
        let inner = best(inside: elements, at: path, urlField: urlField)
        guard repeats else { return inner }
        let own = XMLPlace(path: path, elements: elements, isRepeated: true, urlField: urlField)
        guard let inner, inner.hasPictures else { return own }
        // Albums of named photos are opened. A product keeps its name for each of its views.
        let isAlbums =
            inner.pictureCount >= own.pictureCount && inner.hasTitles && !own.hasPictureOfItsOwn(besides: inner)
        return isAlbums || !own.hasPictures ? inner : own
    }

    private var rank: (Int, Int, Int) { (pictureCount, addressCount, records.count) }

    private var hasTitles: Bool {
        let fields = Set(records.flatMap(\.values).filter { !ValueTraits($0.text).isAddress }.map(\.field))
        return fields.contains { FieldName($0).titleScore >= 1 }
    }

    /// Whether every record has a picture outside the inner records, as a product has beside those of its reviews.
    private func hasPictureOfItsOwn(besides inner: XMLPlace) -> Bool {
        let innerStep = inner.path[path.count].localName
        return records.allSatisfy { record in
            record.values.contains { $0.steps.first != innerStep && ValueTraits($0.text).isPicture }
        }
    }
}
