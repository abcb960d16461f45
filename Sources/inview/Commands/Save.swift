import Formats
import Saving

extension Invocation {
    func save() throws {
        guard let folder = saveFolder else { throw UsageError("save needs a folder: \(command.usage)") }
        var options = saving
        options.conversion.filter = filter ?? .none
        if shard != .whole { options.part = "\(shard.number)-of-\(shard.count)" }
        try runBatch { settings, wakeUp in
            var settings = settings
            // The folder is the copy that matters, and a dataset would push everything else out of the cache.
            settings.cache?.isReadOnly = true
            return SaveBatch(try Saver(folder: folder, options: options, settings: settings, wakeUp: wakeUp))
        }
    }
}
