import Networking

/// What is known of the first bytes of a file, without the bytes themselves.
struct FilePart: Equatable {
    var count: Int = 0
    /// The size of the whole file, if the server has said.
    var total: Int?
    var validators: Validators = Validators()

    /// The headers that ask for the rest, if that is safe.
    func resumeHeaders(upTo limit: Int?) -> [String]? {
        validators.resumeHeaders(from: count, upTo: limit)
    }

    var isShort: Bool {
        guard let total else { return false }
        return count < total
    }

    var isOverlong: Bool {
        guard let total else { return false }
        return count > total
    }

    /// The size of the whole file, if the response is a part that starts at the offset.
    func total(ifContinuedBy response: Response, from offset: Int) -> Int? {
        guard case .part(let start, let size) = Extent(of: response), start == offset else { return nil }
        let hasSameSize = total == nil || total == size
        guard hasSameSize, validators.agree(with: response) else { return nil }
        return size
    }

    /// Whether a reply that passes for the whole has this file's validator and the length of what follows the offset.
    func isRestInDisguise(_ response: Response, from offset: Int) -> Bool {
        guard let total, offset > 0, response.length == total - offset else { return false }
        return validators.agree(with: response)
    }
}
