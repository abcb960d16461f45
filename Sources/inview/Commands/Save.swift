import Formats
import Platform
import Saving

extension Invocation {
    func save() throws {
        guard let folder = saveFolder else { throw UsageError("save needs a folder: \(command.usage)") }
        var options = saving
        options.conversion.filter = filter ?? .none
        let wakeUp = try WakeUp()
        let reader = try listReader(for: .saving)
        let loader = ListLoader(try sources(), reader: reader, use: .passesThemOn, wakeUp: wakeUp)
        var settings = try pipelineSettings()
        settings.containers = reader.shelf
        // The folder is the copy that matters, and a dataset would push everything else out of the cache.
        settings.cache?.isReadOnly = true
        let run = try SaveRun(loader: loader, wakeUp: wakeUp) {
            try Saver(folder: folder, options: options, settings: settings, wakeUp: wakeUp)
        }
        try run.run()
    }
}
