import Networking

/// What is known of the first bytes of a file, without the bytes themselves.
struct FilePart: Equatable {
    var count: Int = 0
    /// The size of the whole file, if the server has said.
    var total: Int?
    var validators: Validators = Validators()

    /// The headers that ask for the rest, if that is safe.
    var resumeHeaders: [String]? { validators.resumeHeaders(from: count) }

    var isShort: Bool {
        guard let total else { return false }
        return count < total
    }

    /// The size of the whole file, if the response is a 206 that starts where this part ends.
    func total(ifContinuedBy response: Response) -> Int? {
        guard let range = ContentRange(of: response), range.start == count else { return nil }
        let hasSameSize = total == nil || total == range.total
        guard hasSameSize, validators.agree(with: Validators(of: response)) else { return nil }
        return range.total
    }
}

/// Where the body of a 206 lies in its file: `bytes 100-499/500`.
struct ContentRange {
    let start: Int
    let total: Int

    /// Nil unless the body can be taken as bytes of the file at a known place.
    init?(of response: Response) {
        guard response.status == Status.partialContent, !response.isCompressed else { return nil }
        guard let text = response.headers[.contentRange] else { return nil }
        let numbers = text.split { !$0.isNumber }
        guard numbers.count == 3, let start = Int(numbers[0]), let total = Int(numbers[2]) else { return nil }
        self.start = start
        self.total = total
    }
}
