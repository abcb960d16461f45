/// Tells a map of records, such as `{"Heron": "1.jpg", "Gull": "2.jpg"}`, from one record.
extension JSONValue {
    /// Whether this is an object whose names are data: its values are all of one kind.
    var isMap: Bool {
        guard isObject, !elements.isEmpty else { return false }
        let textCount = elements.count { !$0.value.isCollection }
        let isMostlyTexts = textCount * 2 > elements.count
        if isMostlyTexts { return isMapOfAddresses(textCount: textCount) }
        if elements.allSatisfy(\.value.isArray) { return isMapOfAlbums }
        return isMapOfRecords
    }

    private func isMapOfAddresses(textCount: Int) -> Bool {
        let addresses = elements.filter { $0.value.isAddress || ValueTraits($0.key ?? "").isWeb }
        let areOverAThird = addresses.count * 3 > textCount
        let haveFieldNames = addresses.allSatisfy { Self.isNameOfAddressField($0.key ?? "") }
        return areOverAThird && !haveFieldNames && !elements.contains(where: Self.isTitle)
    }

    /// Several arrays with nothing but addresses in them.
    private var isMapOfAlbums: Bool {
        guard elements.count > 1 else { return false }
        return elements.allSatisfy { album in
            album.value.elements.allSatisfy(\.value.isAddress)
        }
    }

    /// Over two thirds of the values have mostly the same names as the first.
    private var isMapOfRecords: Bool {
        let nameSets = elements.map { Set($0.value.elements.compactMap(\.key)) }
        let firstNames = nameSets[0]
        let alikeCount = nameSets.count { names in
            names.intersection(firstNames).count * 2 > min(names.count, firstNames.count)
        }
        guard alikeCount * 3 > elements.count * 2 else { return false }
        if elements.count > 1 { return true }
        // One value is always like itself, so it has to show an address.
        return elements[0].value.elements.contains(where: \.value.isAddress)
    }

    /// "image" is one, and "image2" may be a picture's own name.
    static func isNameOfAddressField(_ key: String) -> Bool {
        let meaning = FieldName(key)
        if meaning.saysAddress { return true }
        return meaning.isOnlyAboutAddresses && !key.contains(where: \.isNumber)
    }

    private static func isTitle(_ element: Element) -> Bool {
        guard ["title", "name", "caption"].contains(element.key) else { return false }
        return !element.value.isCollection && !element.value.isAddress
    }
}
