import Support

/// The words for what can go wrong in a decode.
extension PictureFormat {
    var task: String { "decode this \(rawValue)" }
    var cutOff: Failure { Failure("the \(rawValue) is cut off") }
    var outOfMemory: Failure { .outOfMemory(to: task) }

    func damaged(_ detail: String) -> Failure {
        Failure("damaged \(rawValue): \(detail)")
    }

    func lacking(_ what: String, package: String) -> Failure {
        Failure("\(rawValue) needs \(what), which is not installed (Debian: \(package))")
    }
}

extension PixelSize {
    func checkLimits() throws {
        guard area <= Limits.megapixels * 1_000_000 else {
            throw Failure("\(self) is over the limit of \(Limits.megapixels) megapixels")
        }
        guard max(width, height) <= Limits.pixelsOnASide else {
            throw Failure("\(self) is over the limit of \(Format.count(Limits.pixelsOnASide)) pixels a side")
        }
    }
}
