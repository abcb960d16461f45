import Bytes
import Support

extension Invocation {
    func cache() throws {
        guard let folder = CacheFolder() else { throw Failure("there is no cache, since HOME is not set") }
        switch operands {
        case ["info"]:
            let entries = folder.entries()
            let size = entries.map(\.size).reduce(0, +)
            try Console.print("folder\t\(folder.path.harmless)\npictures\t\(entries.count)\nbytes\t\(size)")
        case ["clear"]:
            let removedCount = try folder.clear()
            Console.tell("\(Format.count(removedCount, "picture")) removed from the cache")
        default: throw UsageError("say info or clear: \(command.usage)")
        }
    }
}
