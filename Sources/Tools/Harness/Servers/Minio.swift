import Platform
import Support

/// A real minio on loopback, which keeps its buckets in the workspace.
package final class Minio {
    package let address: String
    private let process: ServerProcess
    private let workspace: Workspace
    private let curl: [String]

    package init(program: String, in workspace: Workspace, user: String, password: String) throws {
        let port = try ServerProcess.freePort()
        let settings = [
            "MINIO_UPDATE=off", "MINIO_BROWSER=off", "MINIO_CALLHOME_ENABLE=off", "MINIO_ROOT_USER=\(user)",
            "MINIO_ROOT_PASSWORD=\(password)",
        ]
        let command = [program, "server", "--quiet", "--address", "127.0.0.1:\(port)", workspace.path("minio")]
        address = "http://127.0.0.1:\(port)"
        curl = [
            "curl", "-sS", "--fail", "--fail-early", "--aws-sigv4", "aws:amz:us-east-1:s3", "-u", "\(user):\(password)",
        ]
        process = try ServerProcess(
            ["env"] + settings + command, in: workspace, pidFile: "minio/.minio.sys", errorFile: "errors")
        self.workspace = workspace
        try waitUntil("minio answers") { try workspace.run(curl + [address]).status == 0 }
    }

    /// Makes the bucket too.
    package func upload(_ objects: [String: [UInt8]], toBucket bucket: String) throws {
        try workspace.runToSuccess(curl + ["-X", "PUT", "\(address)/\(bucket)"])
        for (key, bytes) in objects {
            let file = try workspace.write("upload", bytes)
            let target = "\(address)/\(bucket)/\(PercentEscapes.encode(path: key))"
            try workspace.runToSuccess(curl + ["-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD", "-T", file, target])
        }
    }
}
