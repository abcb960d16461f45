import CPlatform
import Foundation
import Support

/// Another program, in a session of its own. No shell comes between, so its arguments stay as they are.
package final class Child: Sendable {
    package enum Stream {
        case nothing
        case descriptor(Descriptor)
    }

    /// `POSIX_SPAWN_SETSID`, which glibc shows only to GNU programs.
    private static let newSession: Int32 = 0x80

    package let id: pid_t
    private let status: Locked<Int32?> = Locked(nil)

    /// `terminal` becomes its controlling terminal, and any of its three standard streams that is nil.
    package init(
        _ arguments: [String], environment: [String: String] = ProcessInfo.processInfo.environment,
        terminal: String? = nil, streams: [Stream?] = [.nothing, .nothing, .nothing]
    ) throws {
        var actions = posix_spawn_file_actions_t()
        var attributes = posix_spawnattr_t()
        var (all, none) = (sigset_t(), sigset_t())
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        let (words, variables) = (arguments.map { strdup($0) }, environment.map { strdup("\($0)=\($1)") })
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
            for text in words + variables { free(text) }
        }
        sigfillset(&all)
        posix_spawnattr_setsigdefault(&attributes, &all)
        posix_spawnattr_setsigmask(&attributes, &none)
        posix_spawnattr_setflags(&attributes, Int16(Self.newSession | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK))
        for (number, stream) in zip(Int32(0)..., streams) {
            switch stream {
            case .descriptor(let open): posix_spawn_file_actions_adddup2(&actions, open.number, number)
            case .nothing: posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_RDWR, 0)
            case nil: posix_spawn_file_actions_addopen(&actions, number, terminal ?? "/dev/null", O_RDWR, 0)
            }
        }
        // libcurl's sockets would be inherited, and a socket that a viewer holds open cannot be hung up.
        platform_close_others(&actions)
        var id: pid_t = 0
        let code = posix_spawnp(&id, arguments[0], &actions, &attributes, words + [nil], variables + [nil])
        guard code == 0 else { throw Failure.system(code).about(arguments[0]) }
        self.id = id
    }

    /// As a shell gives it: 128 and the number for a signal. Nil while the program runs.
    package var exitStatus: Int32? { collect(options: WNOHANG) }

    @discardableResult
    package func wait() -> Int32 {
        collect(options: 0) ?? -1
    }

    package func send(_ signal: Int32) {
        if exitStatus == nil { kill(-id, signal) }
    }

    private func collect(options: Int32) -> Int32? {
        status.withLock { status in
            var raw: Int32 = 0
            if status == nil, waitpid(id, &raw, options) == id {
                status = raw & 0x7F == 0 ? raw >> 8 & 0xFF : 128 + raw & 0x7F
            }
            return status
        }
    }
}
