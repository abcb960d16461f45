import Catalog
import Requests
import Support

/// The one exception to the rule of every view, for those who ask for it.
extension BrowserModel {
    package var looksAhead: Bool { lookAhead.isOn && policy.takesShortcuts }

    mutating func toggleLookingAhead() {
        knowsOfLookingAhead = true
        guard policy.takesShortcuts else {
            dialogue.message = .warning("no loading ahead: the policy \(policy) stays plain")
            return
        }
        lookAhead.isOn.toggle()
        if lookAhead.isOn {
            dialogue.message = .remark("loading \(Format.count(lookAhead.screens, "screen")) ahead")
        } else {
            dialogue.message = .remark("loading only what is in view")
        }
    }

    /// Reads the rows that lie ahead, and says which of their pictures to load.
    mutating func readAhead() -> AheadRequests {
        // During a search, the order on screen is about to go.
        let isWorthIt = looksAhead && !order.isSearching && !dialogue.mode.isAboutOneRow
        let targets = isWorthIt ? lookAhead.targets(for: navigation, listHasEnded: list.hasEnded) : []
        let keys = targets.map { WorkKey(row: order.row(at: $0.place), purpose: $0.purpose) }
        rowsAhead.show(Array(Set(keys.map(\.row))), of: list.rows)

        let contents = Dictionary(uniqueKeysWithValues: rowsAhead.items.map { ($0.index, $0.content) })
        let layout = navigation.layout
        var pictures: [PictureRequest] = []
        for key in keys {
            if case .here(let row) = contents[key.row] { pictures.append(request(for: key, of: row, in: layout)) }
        }
        return AheadRequests(pictures, sharesLine: saving.isRunning)
    }

    mutating func mentionLookingAheadIfItWouldHelp(viewIsLoaded: Bool, at now: Seconds) {
        guard !knowsOfLookingAhead, policy.takesShortcuts else { return }
        waitingStreak.watch(navigation, isLoaded: viewIsLoaded, at: now)
        guard waitingStreak.isLong, dialogue.mode == .browsing, dialogue.message == nil else { return }
        dialogue.message = .remark("press A to load the next page ahead")
        knowsOfLookingAhead = true
    }
}
