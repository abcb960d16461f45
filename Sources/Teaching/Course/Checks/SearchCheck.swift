import Checking

@MainActor
func checkSearch(on stage: Stage) async throws {
    // A shorter text has more matches, and takes longer.
    let scene = stage.scene("The user types on", Scene.Server(beats: { $0 == "ca" ? 6 : 2 }))
    let field = SearchField(in: scene)
    field.type("ca")
    try await scene.cancelPartWay("the user adds a letter") { field.type("cat") }
    try await scene.expect("The result for \"cat\" was never shown.") { field.shown.value.contains("cat") }
    await scene.waitForQuiet()
    let last = field.shown.value.last ?? ""
    try stage.conclude(["The field says \"cat\", and the screen shows the result for \"\(last)\"."])

    try stage.require(
        field.shown.value == ["cat"],
        or: "The result for \"ca\" was shown after \"cat\" had been typed. An actor lets other calls in at each await.")
    try await checkAnAnswerThatIsAlreadyOnItsWay(on: stage)
    try await checkABackspace(on: stage)
}

@MainActor
private func checkABackspace(on stage: Stage) async throws {
    let scene = stage.scene("The user deletes a letter", beats: 2)
    let field = SearchField(in: scene)
    field.type("cat")
    try await scene.cancel("the user deletes the t", when: { $0.visits.contains { $0.fraction >= 0.4 } }) {
        field.type("ca")
        await scene.wait { scene.state(of: "ca") != nil }
    }
    await scene.wait { field.shown.value.contains("ca") }
    try stage.require(field.shown.value == ["ca"], or: "After a backspace, only the result for \"ca\" should be shown.")
}

@MainActor
private func checkAnAnswerThatIsAlreadyOnItsWay(on stage: Stage) async throws {
    let scene = stage.scene("The user types just as the answer comes", beats: 2)
    let field = SearchField(in: scene)
    field.type("ca")
    let hasArrived = { @Sendable (status: SlowLine.Status) in status.visits.contains { $0.state == .sent } }
    try await scene.cancel("the user adds a letter", when: hasArrived) {
        field.type("cat")
        await scene.wait { scene.state(of: "cat") != nil }
    }
    try await scene.expect("The result for \"cat\" was never shown.") { field.shown.value.contains("cat") }
    try stage.require(
        field.shown.value == ["cat"],
        or: "The result for \"ca\" was shown. It was already on its way when the user typed, too late for any cancel. "
            + "Look again after the await.")
}

@MainActor
private struct SearchField {
    let shown: Guarded<[String]> = Guarded([])
    private let typed: Guarded<String> = Guarded("")
    private let search: Search
    private let notes: Recorder

    init(in scene: Scene) {
        notes = scene.notes
        search = Search(server: scene.server) { [shown, typed, notes] photo in
            shown.change { $0.append(photo.name) }
            notes.lane("screen", photo.name == typed.value ? .showing(photo.name) : .wronglyShowing(photo.name))
            notes.log("the screen shows the result for \"\(photo.name)\"")
        }
    }

    func type(_ text: String) {
        typed.value = text
        notes.lane("field", .showing(text))
        Task { await search.textChanged(to: text) }
    }
}
