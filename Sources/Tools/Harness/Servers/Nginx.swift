import Platform
import Support

/// A real nginx with TLS on loopback, which serves the workspace's `site`.
package final class Nginx {
    /// The newest that it offers.
    package enum HTTPVersion: String, CaseIterable, Sendable {
        case http2 = "HTTP/2"
        case http1 = "HTTP/1.1"
    }

    /// A line of the access log, which is written when a request ends.
    package struct Request {
        package let connection: Substring
        package let httpVersion: Substring
        package let path: Substring
        package let status: Substring
        package let wasSentWhole: Bool
    }

    /// About what a line of 20 Mbit/s and 80 ms needs. On loopback the system would let it grow to megabytes.
    private static let sendBuffer: String = "128k"

    package let port: Int
    package let certificate: String
    private let process: ServerProcess
    private let workspace: Workspace

    /// `directives` go into its `server` block.
    package init(in workspace: Workspace, speaking version: HTTPVersion, directives: String = "") throws {
        self.workspace = workspace
        port = try ServerProcess.freePort()
        certificate = try Self.makeCertificate(in: workspace)
        let text = Self.configuration(port: port, version: version, directives: directives)
        let configuration = try workspace.write("nginx.conf", text.utf8)
        process = try ServerProcess(
            ["nginx", "-p", workspace.folder, "-e", "errors", "-c", configuration], in: workspace,
            pidFile: "pid", errorFile: "errors")
    }

    package var requests: [Request] {
        workspace.read("requests").split(separator: "\n").map { line in
            let fields = line.split(separator: " ")
            return Request(
                connection: fields[0], httpVersion: fields[1], path: fields[2], status: fields[3],
                wasSentWhole: fields.last == "OK")
        }
    }

    package func url(_ path: String) -> String { "https://127.0.0.1:\(port)\(path)" }

    private static func makeCertificate(in workspace: Workspace) throws -> String {
        let certificate = workspace.path("cert.pem")
        try workspace.runToSuccess([
            "openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes",
            "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1",
            "-keyout", workspace.path("key.pem"), "-out", certificate,
        ])
        return certificate
    }

    /// Before 1.23.4 nginx offers TLS 1.3 only if told to, and 1.2 costs one more round trip.
    private static func configuration(port: Int, version: HTTPVersion, directives: String) -> String {
        """
        daemon off; master_process off; pid pid; error_log errors; events {}
        http {
            client_body_temp_path scratch; proxy_temp_path scratch; fastcgi_temp_path scratch;
            uwsgi_temp_path scratch; scgi_temp_path scratch;
            log_format short '$connection $server_protocol $uri $status $request_completion';
            access_log requests short;
            server {
                listen 127.0.0.1:\(port) ssl \(version == .http2 ? "http2" : "") sndbuf=\(sendBuffer);
                ssl_certificate cert.pem; ssl_certificate_key key.pem; ssl_protocols TLSv1.2 TLSv1.3;
                root site;
                \(directives)
            }
        }
        """
    }
}
