import CPlatform
import Foundation
import Support

/// Another program, in a session of its own. No shell comes between, so its arguments stay as they are.
package final class Child: Sendable {
    package enum Stream {
        case nothing
        case terminal
        case descriptor(Descriptor)
    }

    /// No program can end with this.
    private static let unknownExitStatus: Int32 = -1

    package let id: pid_t
    /// Kept, because the system tells it only once.
    private let knownExitStatus: Locked<Int32?> = Locked(nil)

    /// `terminal` becomes its controlling terminal, and those of its three standard streams that say so.
    package init(
        _ arguments: [String], environment: [String: String] = ProcessInfo.processInfo.environment,
        terminal: String? = nil, streams: [Stream] = [.nothing, .nothing, .nothing]
    ) throws {
        var actions = Self.actions(connecting: streams, terminal: terminal)
        defer { posix_spawn_file_actions_destroy(&actions) }
        var attributes = Self.attributesOfNewSession()
        defer { posix_spawnattr_destroy(&attributes) }

        let words = arguments.map { strdup($0) }
        let variables = environment.map { name, value in strdup("\(name)=\(value)") }
        defer {
            for text in words + variables { free(text) }
        }

        let program = arguments[0]
        var id: pid_t = 0
        let code = posix_spawnp(&id, program, &actions, &attributes, words + [nil], variables + [nil])
        guard code == 0 else { throw Failure.system(code).about(program) }
        self.id = id
    }

    /// As a shell gives it: 128 and the number for a signal. Nil while the program runs.
    package var exitStatus: Int32? { collectExitStatus(options: WNOHANG) }

    @discardableResult
    package func wait() -> Int32 {
        collectExitStatus(options: 0) ?? Self.unknownExitStatus
    }

    /// Signals the program, and any that it started.
    package func send(_ signal: Int32) {
        guard exitStatus == nil else { return }
        killpg(id, signal)
    }

    private func collectExitStatus(options: Int32) -> Int32? {
        knownExitStatus.withLock { known in
            if let known { return known }
            var waitStatus: Int32 = 0
            let ended = waitpid(id, &waitStatus, options)
            guard ended == id else { return nil }
            known = platform_exit_status(waitStatus)
            return known
        }
    }

    private static func actions(connecting streams: [Stream], terminal: String?) -> posix_spawn_file_actions_t {
        var actions = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&actions)
        for (number, stream) in zip(Int32(0)..., streams) {
            switch stream {
            case .descriptor(let open): posix_spawn_file_actions_adddup2(&actions, open.number, number)
            case .nothing: posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_RDWR, 0)
            case .terminal: posix_spawn_file_actions_addopen(&actions, number, terminal ?? "/dev/null", O_RDWR, 0)
            }
        }
        // libcurl's sockets would be inherited, and a socket that a viewer holds open cannot be hung up.
        platform_close_others(&actions)
        return actions
    }

    /// The signals that this process ignores or blocks are as usual in the new one.
    private static func attributesOfNewSession() -> posix_spawnattr_t {
        var attributes = posix_spawnattr_t()
        posix_spawnattr_init(&attributes)

        var allSignals = sigset_t()
        sigfillset(&allSignals)
        posix_spawnattr_setsigdefault(&attributes, &allSignals)

        var noSignals = sigset_t()
        sigemptyset(&noSignals)
        posix_spawnattr_setsigmask(&attributes, &noSignals)

        let flags = platform_new_session_flag() | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK
        posix_spawnattr_setflags(&attributes, Int16(flags))
        return attributes
    }
}
