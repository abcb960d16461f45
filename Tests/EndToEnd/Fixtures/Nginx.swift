import Foundation
import Harness
import Platform
import Testing

/// A real nginx with TLS and HTTP/2 on loopback. It serves the workspace's `site`, and trickles what is in `slow`.
final class Nginx {
    /// A line of the access log, which is written when a request ends.
    struct Request {
        let connection: Substring
        let httpVersion: Substring
        let path: Substring
        let wasSentWhole: Bool
    }

    let port: Int
    let certificate: String
    private let workspace: Workspace
    private let child: Child

    init(in workspace: Workspace) throws {
        self.workspace = workspace
        // The listener closes at once, and leaves a port that is free.
        port = try LoopbackListener().port
        certificate = try Self.makeCertificate(in: workspace)
        let configuration = try workspace.write("nginx.conf", Self.configuration(port: port).utf8)
        // Debian puts it where only root's path looks.
        let program = Files.exists("/usr/sbin/nginx") ? "/usr/sbin/nginx" : "nginx"
        child = try Child([program, "-p", workspace.folder, "-e", "errors", "-c", configuration])
        try waitUntil("nginx starts: \(workspace.read("errors"))") { Files.exists(workspace.path("pid")) }
    }

    deinit {
        child.send(SIGKILL)
        child.wait()
    }

    var requests: [Request] {
        workspace.read("requests").split(separator: "\n").map { line in
            let fields = line.split(separator: " ")
            return Request(
                connection: fields[0], httpVersion: fields[1], path: fields[2], wasSentWhole: fields.last == "OK")
        }
    }

    func url(_ path: String) -> String { "https://127.0.0.1:\(port)\(path)" }

    private static func makeCertificate(in workspace: Workspace) throws -> String {
        let certificate = workspace.path("cert.pem")
        let run = try workspace.run([
            "openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes",
            "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1",
            "-keyout", workspace.path("key.pem"), "-out", certificate,
        ])
        try #require(run.status == 0, "\(run.errors)")
        return certificate
    }

    private static func configuration(port: Int) -> String {
        """
        daemon off; master_process off; pid pid; error_log errors; events {}
        http {
            client_body_temp_path scratch; proxy_temp_path scratch; fastcgi_temp_path scratch;
            uwsgi_temp_path scratch; scgi_temp_path scratch;
            log_format short '$connection $server_protocol $uri $status $request_completion';
            access_log requests short;
            gzip on; gzip_types *; gzip_min_length 1;
            server {
                listen 127.0.0.1:\(port) ssl http2; ssl_certificate cert.pem; ssl_certificate_key key.pem;
                root site; autoindex on;
                location /slow { gzip off; limit_rate 20k; }
            }
        }
        """
    }
}
