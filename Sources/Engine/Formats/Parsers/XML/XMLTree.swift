/// An element and all that is in it.
struct XMLTree {
    /// With its prefix.
    let tag: String
    let attributes: [String: String]
    let base: XMLBase
    var text: String = ""
    var children: [XMLTree] = []

    /// Puts trees together from events.
    struct Builder {
        /// The outermost first.
        private var unfinished: [XMLTree] = []

        var isBuilding: Bool { !unfinished.isEmpty }

        /// Returns the tree that this event completes.
        mutating func handle(_ event: Markup.Event, base: XMLBase) -> XMLTree? {
            switch event {
            case .open(let tag, let attributes):
                unfinished.append(XMLTree(tag: tag, attributes: attributes, base: base))
            case .text(let text):
                if isBuilding { unfinished[unfinished.count - 1].text += text }
            case .close:
                guard let closed = unfinished.popLast() else { return nil }
                guard isBuilding else { return closed }
                unfinished[unfinished.count - 1].children.append(closed)
            }
            return nil
        }
    }
}

extension XMLTree {
    /// As much of a document as has come, for judging it by. Nil if no element has.
    init?(startingWith events: [Markup.Event]) {
        var builder = Builder()
        var root: XMLTree?
        for event in events where root == nil {
            root = builder.handle(event, base: .theListsOwn)
        }
        while builder.isBuilding {
            root = builder.handle(.close(""), base: .theListsOwn)
        }
        guard let root else { return nil }
        self = root
    }

    /// Whether it lies in a record with this tag as one of its own, as a folder does in a folder.
    func isRecord(tagged recordTag: String) -> Bool {
        tag == recordTag && !(children.isEmpty && attributes.isEmpty)
    }

    /// It and the records of its kind inside it, in the document's order.
    var withInnerRecords: [XMLTree] { [self] + innerRecords(tagged: tag) }

    private func innerRecords(tagged recordTag: String) -> [XMLTree] {
        children.flatMap { child in
            child.isRecord(tagged: recordTag) ? child.withInnerRecords : child.innerRecords(tagged: recordTag)
        }
    }
}
