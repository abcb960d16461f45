import Catalog
import Networking

/// What the relative addresses in an element start from.
enum XMLBase {
    /// No `xml:base` is in force.
    case theListsOwn
    /// A folder is relative to that of the list.
    case declared(ListPlace)

    /// The entry that means the same at the list's own place.
    func resolve(_ reference: String) -> String {
        guard case .declared(let place) = self, WebAddress.scheme(of: reference) == nil else { return reference }
        switch place.locate(reference) {
        case .web(let address), .file(let address): return address
        case .inline, .inside, .invalid: return reference
        }
    }
}

/// The `xml:base` of each open element, which holds only until that element closes.
struct XMLBases {
    private let outermost: ListPlace
    private var stack: [XMLBase] = []

    init(listPlace: ListPlace) {
        if case .folder = listPlace {
            outermost = .currentFolder
        } else {
            outermost = listPlace
        }
    }

    var current: XMLBase { stack.last ?? .theListsOwn }

    mutating func open(_ attributes: [String: String]) {
        guard let base = attributes["xml:base"] else {
            stack.append(current)
            return
        }
        var outer = outermost
        if case .declared(let place) = current { outer = place }
        stack.append(.declared(outer.rebased(to: base)))
    }

    mutating func close() {
        if !stack.isEmpty { stack.removeLast() }
    }
}
