import Checking

private let slides: [String] = (1...5).map { "slide \($0)" }

@MainActor
func checkSlideshow(on stage: Stage) async throws {
    let scene = stage.scene("The show is closed during a download", beats: 2)
    let shown = Guarded<[Photo?]>([])
    let task = play(in: scene, pause: .seconds(stage.setup.beat), into: shown)
    var shownBefore = 0
    let isInSecondSlide = { @Sendable (status: SlowLine.Status) in
        status.visits.dropFirst().contains { $0.fraction >= 0.4 }
    }
    try await scene.cancel("the show is closed: task.cancel()", when: isInSecondSlide) {
        shownBefore = shown.value.count
        task.cancel()
    }
    try await scene.expect("The show never ended after its cancel.") { task.hasEnded }
    let later = shown.value.dropFirst(shownBefore)
    let blanks = Words.count(later.filter { $0 == nil }.count, "blank")
    try stage.conclude([
        later.isEmpty ? "After the cancel it showed nothing." : "After the cancel it showed \(blanks), with no pause."
    ])

    try stage.require(
        later.isEmpty, or: "After the cancel it showed \(blanks). try? makes a cancel look like a missing photo.")
    try await checkACancelDuringThePause(on: stage)
    try await checkAMissingPhoto(on: stage)
}

@MainActor
private func checkACancelDuringThePause(on stage: Stage) async throws {
    let scene = stage.scene("The show is closed during a pause", beats: 1)
    let shown = Guarded<[Photo?]>([])
    let task = play(in: scene, pause: .seconds(3600), into: shown)
    try await scene.expect("It never showed the first slide.") { !shown.value.isEmpty }
    await scene.pass(beats: 2)
    try stage.require(scene.requests.count == 1, or: "It did not pause between two slides.")
    scene.notes.markCancel()
    task.cancel()
    try await scene.expect("Cancelled during a pause, the show did not end.") { task.hasEnded }
    try stage.require(shown.value.count == 1, or: "Cancelled during a pause, it went on to show more slides.")
}

@MainActor
private func checkAMissingPhoto(on stage: Stage) async throws {
    var server = Scene.Server(beats: { _ in 0.5 })
    server.missing = ["slide 2"]
    let scene = stage.scene("Slide 2 is missing", server)
    let shown = Guarded<[Photo?]>([])
    let task = play(in: scene, pause: .zero, into: shown)
    await scene.wait { task.hasEnded }
    try stage.require(
        shown.value.map { $0?.name } == ["slide 1", nil, "slide 3", "slide 4", "slide 5"],
        or: "A missing photo should be a blank, and the show should go on. Only a cancel ends it.")
}

@MainActor
private func play(in scene: Scene, pause: Duration, into shown: Guarded<[Photo?]>) -> WatchedTask<Void> {
    scene.task { [notes = scene.notes] in
        try await slideshow(slides, from: scene.server, pause: pause) { photo in
            let number = shown.change { shown in
                shown.append(photo)
                return shown.count
            }
            notes.log("it shows \(photo?.name ?? "a blank for slide \(number)")")
            if photo == nil { notes.lane("slide \(number)", .wentWrong) }
        }
    }
}
