import Catalog
import Foundation
import Lessons
import Platform

@MainActor
func exitStatus(running arguments: [String]) -> Int32 {
    do {
        try Performer.takeOverIfAsked(by: arguments)
        let invocation = try Invocation(
            arguments: arguments, defaults: System.variable("INVIEW_OPTS") ?? "",
            hasPipedInput: !Descriptor.standardInput.isTerminal)
        try invocation.run()
        return 0
    } catch let interruption as Interruption {
        return interruption.exitStatus
    } catch let mistake as UsageError {
        Console.tell(mistake.description)
        return 2
    } catch let mistake as BadQuestion {
        Console.tell(mistake.description)
        return 2
    } catch is Console.AlreadyTold {
        return 1
    } catch is Console.ReaderLeft {
        return 0
    } catch {
        Console.tell("\(error)")
        return 1
    }
}

System.prepareProcess()
// Not `exit`: that would run the libraries' clean-up under threads that are still in them, such as a DNS look-up.
_exit(exitStatus(running: System.arguments))
