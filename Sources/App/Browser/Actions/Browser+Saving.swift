import Pipeline
import Platform
import Support
import Terminal

extension Browser {
    func askWhereToSave() {
        guard saving?.isOver != false else { return message = "a save is running; x cancels it" }
        if selectedRow != nil || !marking.rows.isEmpty { mode = .typing(Prompt(purpose: .folder)) }
    }

    func beginSaving(into typed: String) {
        var folder = typed.isEmpty ? defaultSaveFolder : typed
        if folder == "~" || folder.hasPrefix("~/"), let home = System.variable("HOME") {
            folder = home + folder.dropFirst()
        }
        do {
            saving = nil  // It holds its folder's lock.
            let saver = try Saver(
                folder: folder, options: Saver.Options(), settings: settings.pipeline, sharing: pipeline.queues,
                wakeUp: wakeUp)
            saving = SaveJob(
                saver: saver, rows: marking.rows.isEmpty ? [selectedRow].compactMap(\.self) : Array(marking.rows),
                of: list.rows)
        } catch {
            message = StyledText("\(error)", .bad)
        }
    }

    var defaultSaveFolder: String { saving?.saver.folder ?? "./picked" }

    func updateSaving() {
        guard let saving, !saving.isOver else { return }
        saving.update()
        guard saving.isOver else { return }
        message = saving.summary
        if mode == .asking(.quitWhileSaving) { isDone = true }
    }
}
