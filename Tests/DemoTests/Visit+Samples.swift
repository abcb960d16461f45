@testable import Demo

extension Visit {
    init(_ path: String, _ headerLines: String...) {
        let lines = ["GET \(path) HTTP/1.1"] + headerLines
        let head = lines.joined(separator: "\r\n") + "\r\n\r\n"
        self.init(head: Array(head.utf8)[...], at: 0)
    }
}
