import Foundation
import Platform
import Support

/// A real sshd on loopback, which lets in only this user with a key made for it. All its files are in the workspace.
package final class SSHServer {
    /// sshd insists on being run by its whole path.
    private static let program: String = "/usr/sbin/sshd"
    /// Run by root, sshd locks itself into this empty folder, which otherwise the system's service would make.
    private static let emptyFolder: String = "/run/sshd"

    package let port: Int
    private let process: ServerProcess
    private let workspace: Workspace

    package init(in workspace: Workspace) throws {
        self.workspace = workspace
        port = try ServerProcess.freePort()
        if geteuid() == 0 { try Files.makeFolder(Self.emptyFolder, mode: 0o755) }
        for key in ["host_key", "client_key"] {
            try workspace.runToSuccess(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", workspace.path(key)])
        }
        try workspace.write("known_hosts", ("inview " + workspace.read("host_key.pub")).utf8)
        try workspace.write("ssh_config", Self.clientConfiguration(in: workspace).utf8)
        let configuration = try workspace.write("sshd_config", Self.configuration(port: port, in: workspace).utf8)
        process = try ServerProcess(
            [Self.program, "-D", "-f", configuration, "-E", workspace.path("sshd_errors")], in: workspace,
            pidFile: "sshd_pid", errorFile: "sshd_errors")
    }

    /// Only this says why a login failed.
    package var log: String { workspace.read("sshd_errors") }

    /// The command that runs another on the far side, in a terminal. `port` is the server's, or a line's to it.
    package func command(running remote: [String], through port: Int) -> [String] {
        let variables = workspace.environment.map { name, value in "\(name)=\(value)" }
        let words = ["exec", "env"] + variables + remote
        let shellLine = words.map(Self.quoted).joined(separator: " ")
        return ["ssh", "-F", workspace.path("ssh_config"), "-p", "\(port)", "-t", "127.0.0.1", shellLine]
    }

    private static func quoted(_ word: String) -> String {
        "'" + word.replacing("'", with: #"'\''"#) + "'"
    }

    /// `StrictModes` would refuse a key under /tmp. `HOME` keeps the login shell from reading the user's own files.
    private static func configuration(port: Int, in workspace: Workspace) -> String {
        """
        ListenAddress 127.0.0.1:\(port)
        HostKey "\(workspace.path("host_key"))"
        PidFile "\(workspace.path("sshd_pid"))"
        AuthorizedKeysFile "\(workspace.path("client_key.pub"))"
        AuthenticationMethods publickey
        AllowUsers \(NSUserName())
        StrictModes no
        DisableForwarding yes
        PermitUserRC no
        SetEnv "HOME=\(workspace.folder)"

        """
    }

    private static func clientConfiguration(in workspace: Workspace) -> String {
        """
        IdentityFile "\(workspace.path("client_key"))"
        IdentitiesOnly yes
        UserKnownHostsFile "\(workspace.path("known_hosts"))"
        HostKeyAlias inview
        BatchMode yes

        """
    }
}
