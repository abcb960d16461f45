import Foundation
import Platform
import Support
import Testing

struct ChildTests {
    func output(of arguments: [String], environment: [String: String] = [:]) throws -> String {
        let file = try Descriptor.temporaryFile()
        let child = try Child(arguments, environment: environment, streams: [.nothing, .descriptor(file), .nothing])
        child.wait()
        lseek(file.number, 0, SEEK_SET)
        return String(utf8: try file.readToEnd())
    }

    @Test func argumentsAreNotReadByAShell() throws {
        #expect(try output(of: ["printf", "[%s]", "a b", "$HOME;*"]) == "[a b][$HOME;*]")
    }

    @Test func theEnvironmentIsTheOneGiven() throws {
        #expect(try output(of: ["env"], environment: ["ONLY": "this"]) == "ONLY=this\n")
    }

    @Test func theExitStatusCanBeAskedForAgain() throws {
        let child = try Child(["sh", "-c", "exit 3"])
        #expect(child.wait() == 3)
        #expect(child.exitStatus == 3)
    }

    @Test func aSignalShowsInTheStatusAsInAShell() throws {
        let child = try Child(["sleep", "30"])
        #expect(child.exitStatus == nil)
        child.send(SIGTERM)
        #expect(child.wait() == 143)
    }

    @Test func aMissingProgramIsNamed() {
        #expect(throws: Failure("no-such-program: no such file or directory")) { try Child(["no-such-program"]) }
    }

    @Test func otherDescriptorsAreNotInherited() throws {
        // Unlike this program's own descriptors, and like libcurl's, a duplicate stays open across an exec.
        let file = try Descriptor.temporaryFile()
        let duplicate = try Descriptor(owning: dup(file.number))
        let child = try Child(["test", "-e", "/proc/self/fd/\(duplicate.number)"])
        #expect(child.wait() == 1)
        withExtendedLifetime(duplicate) {}
    }
}
