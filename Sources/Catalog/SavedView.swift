/// How the user was looking at a list. It is kept with the marks, so that the next run goes on in the same place.
package struct SavedView: Equatable, Sendable {
    package var question: Question = Question()
    package var seed: Int?
    package var labels: [String] = []
    package var shownFields: [String] = []
    package var pick: FieldPick = FieldPick()

    package init() {}
}

/// The fields that the user has picked in place of those that the list was read with, by the list's own names.
package struct FieldPick: Equatable, Sendable {
    package var picture: String?
    package var name: String?

    package init(picture: String? = nil, name: String? = nil) {
        self.picture = picture
        self.name = name
    }

    package var isEmpty: Bool { picture == nil && name == nil }
    package var fields: [String] { [picture, name].compactMap(\.self) }
}
