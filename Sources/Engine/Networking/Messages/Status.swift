/// The HTTP status codes that the program tells apart.
package enum Status {
    package static let successes: Range<Int> = 200..<300
    package static let partialContent: Int = 206
    package static let notModified: Int = 304
    package static let denials: [Int] = [401, 403]
    package static let noSuchFile: [Int] = [404, 410]
    package static let rangeNotSatisfiable: Int = 416
    package static let tooManyRequests: Int = 429
    package static let serviceUnavailable: Int = 503

    static let permanentRedirects: [Int] = [301, 308]
    static let temporaryRedirects: [Int] = [302, 303, 307]
}
