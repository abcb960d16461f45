import CCurl
import Foundation

/// A cookie as libcurl writes it down. It need not be UTF-8.
struct Cookie: Equatable, Sendable {
    fileprivate let nullTerminatedLine: [CChar]
}

// libcurl knows the rules for cookies. Each handle has a jar of its own, which goes when the handle does.
extension EasyHandle {
    /// Those that it was given, as the reply has left them.
    var cookies: [Cookie] {
        let list = easy_cookies(pointer)
        defer { curl_slist_free_all(list) }
        var cookies: [Cookie] = []
        var next = list
        while let item = next?.pointee {
            let line = UnsafeBufferPointer(start: item.data, count: strlen(item.data) + 1)
            cookies.append(Cookie(nullTerminatedLine: Array(line)))
            next = item.next
        }
        return cookies
    }

    func startJar(with cookies: [Cookie]) {
        let noFile = ""
        easy_set_text(pointer, CURLOPT_COOKIEFILE, noFile)
        for cookie in cookies {
            easy_set_text(pointer, CURLOPT_COOKIELIST, cookie.nullTerminatedLine)
        }
    }
}
