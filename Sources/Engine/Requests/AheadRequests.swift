/// Pictures that are not in view, and probably soon will be.
package struct AheadRequests: Equatable, Sendable {
    package static let nothing: AheadRequests = AheadRequests([])

    /// The one that will be needed soonest comes first.
    package let pictures: [PictureRequest]
    /// Whether the line has other work that the user asked for, such as a save.
    package let sharesLine: Bool

    package init(_ pictures: [PictureRequest], sharesLine: Bool = false) {
        self.pictures = pictures
        self.sharesLine = sharesLine
    }
}
