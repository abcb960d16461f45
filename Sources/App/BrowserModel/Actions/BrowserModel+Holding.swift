import ScreenBasics

/// Keys that come before an answer wait for it, so that they act on the rows that they were meant for.
extension BrowserModel {
    /// These act on every match, or on the last.
    private static let keysForWholeAnswer: Set<Key> = ["a", "*", "G", .end, ":"]
    private static let keysForLeaving: Set<Key> = ["q", "w", "S"]
    /// Nothing is lost if these act on the wrong rows.
    private static let keysForLooking: Set<Key> = [
        "j", "k", "h", "l", "g", "v", .up, .down, .left, .right, .pageUp, .pageDown, .control("f"), .control("b"),
        .control("d"), .control("u"),
    ]

    /// A pipe or a server that is slow to end its list does not count once that shows: it may never end.
    package var holdsInput: Bool {
        order.isSearching || (isWorkingOutOrder && (options.listIsSureToEnd || !isSearchSlow))
    }

    /// Whether a key that changes something is waiting, and with it all that follow.
    package var areKeysWaiting: Bool {
        dialogue.heldInput.contains { input in
            if case .key(let key) = input { !Self.keysForLooking.contains(key) } else { false }
        }
    }

    /// Returns whether the input has been dealt with.
    mutating func holdIfNeeded(_ input: Input) -> Bool {
        guard dialogue.mode == .browsing, holdsInput else { return false }
        if isSearchSlow, input == .key(.escape), !navigation.arrangement.isFullScreen || areKeysWaiting {
            // Nobody has to wait for a slow search in order to stop it.
            dialogue.heldInput = []
            if order.query.isEmpty, !order.question.isEmpty { stopAsking() } else { order.search(for: "") }
        } else if !areKeysWaiting, needsNoAnswer(input) {
            dialogue.heldInput = []
            return false
        } else {
            dialogue.heldInput.append(input)
        }
        return true
    }

    mutating func releaseHeldInput() {
        let canLook = isSearchSlow && !order.isOutdated && !areKeysWaiting
        guard !holdsInput || canLook else { return }
        for input in dialogue.heldInput { ask(.replay(input)) }
        dialogue.heldInput = []
    }

    private func needsNoAnswer(_ input: Input) -> Bool {
        // Whoever has seen an answer take long acts on what is on screen.
        guard isSearchSlow else { return false }
        guard case .key(let key) = input else { return !order.isOutdated }
        if Self.keysForLeaving.contains(key) { return true }
        return !order.isOutdated && !Self.keysForWholeAnswer.contains(key)
    }
}
