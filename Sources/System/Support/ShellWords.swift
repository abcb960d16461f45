import CGlib

package enum ShellWords {
    /// Splits text as a shell would, quotes and backslashes included. Nothing is expanded or run.
    package static func split(_ text: String) throws -> [String] {
        var count: gint = 0
        var words: UnsafeMutablePointer<UnsafeMutablePointer<gchar>?>?
        var error: UnsafeMutablePointer<GError>?
        g_shell_parse_argv(text, &count, &words, &error)
        defer {
            g_strfreev(words)
            g_clear_error(&error)
        }
        if let error, error.pointee.code == G_SHELL_ERROR_BAD_QUOTING.rawValue {
            throw Failure("a quote is never closed")
        }
        // The only other error is text without a word.
        return UnsafeBufferPointer(start: words, count: Int(count)).compactMap(\.self).map { String(cString: $0) }
    }
}
