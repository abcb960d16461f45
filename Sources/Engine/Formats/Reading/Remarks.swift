import Support

extension RawBytes {
    /// Whether a line that starts here is a comment, or the fence that a chat or a wiki put around the list.
    @inline(__always)
    var startsWithRemark: Bool {
        guard let first else { return false }
        switch first.scalar {
        case "#": return true
        case "`": return has("```")
        case "/": return has("// ")
        default: return false
        }
    }

    /// Where the next thing starts that is neither space nor a remark.
    func skippingRemarks(from start: Int) -> Int {
        var index = skippingSpace(from: start)
        while rest(from: index).startsWithRemark {
            let lineEnd = find("\n", from: index) ?? count
            index = skippingSpace(from: lineEnd)
        }
        return index
    }
}
