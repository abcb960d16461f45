import Harness
import Platform
import Support

/// A real nginx with TLS and HTTP/2 on loopback. It serves the workspace's `site`, and trickles what is in `slow`.
final class Nginx {
    let port: Int
    let certificate: String
    private let workspace: Workspace
    private let child: Child

    init(in workspace: Workspace) throws {
        self.workspace = workspace
        port = try LoopbackListener().port
        certificate = workspace.path("cert.pem")
        let subject =
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        try workspace.run(
            ["openssl"] + subject.split(separator: " ").map(String.init) + [
                "-keyout", workspace.path("key.pem"), "-out", certificate,
            ])
        let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map { "\($0)_temp_path scratch;" }
        let configuration = """
            daemon off; master_process off; pid pid; error_log errors; events {}
            http {
                \(scratch.joined(separator: " "))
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
        let path = try workspace.write("nginx.conf", configuration.utf8)
        child = try Child([
            Files.exists("/usr/sbin/nginx") ? "/usr/sbin/nginx" : "nginx", "-p", workspace.folder, "-e", "errors", "-c",
            path,
        ])
        try waitUntil("nginx starts: \(workspace.read("errors"))") { Files.exists(workspace.path("pid")) }
    }

    deinit {
        child.send(9)
        child.wait()
    }

    func url(_ path: String) -> String { "https://127.0.0.1:\(port)\(path)" }

    /// Connection number, protocol, path, status, and OK if the whole reply was sent.
    var requests: [[Substring]] { workspace.read("requests").split(separator: "\n").map { $0.split(separator: " ") } }
}
