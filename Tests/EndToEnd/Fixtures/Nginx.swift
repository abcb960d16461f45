import Harness

extension Nginx {
    /// With HTTP/2. It lists folders, compresses all that it can, and trickles what is in `slow`.
    convenience init(in workspace: Workspace) throws {
        let directives = """
            autoindex on;
            gzip on; gzip_types *; gzip_min_length 1;
            location /slow { gzip off; limit_rate 20k; }
            """
        try self.init(in: workspace, speaking: .http2, directives: directives)
    }
}
