/// The inspector's keys.
extension BrowserModel {
    mutating func toggleInspector() {
        navigation.arrangement.inspector = navigation.arrangement.showsInspector ? .hidden : .live
        navigation.arrangement.isFullScreen = false
    }

    mutating func toggleFreezing() {
        switch navigation.arrangement.inspector {
        case .hidden: break
        case .frozen: navigation.arrangement.inspector = .live
        case .live:
            navigation.arrangement.inspector = .frozen
            ask(.freezeInspector)
        }
    }

    mutating func switchPolicy() {
        guard navigation.arrangement.showsInspector || options.isDemo else { return }
        // Switching hangs up on everything, a save included.
        guard !saving.isRunning else { return }
        if navigation.arrangement.inspector == .frozen { navigation.arrangement.inspector = .live }
        navigation.arrangement.showsScoreboard = options.isDemo
        ask(.switchToNextPolicy)
    }
}
