import Bytes
import Catalog
import Imaging
import Support

/// What a check has found of one picture.
package struct CheckedPicture: Sendable {
    package let info: PictureInfo
    /// Only a whole file has one.
    package let sha256: String?
    /// The same for two files that are, as far as they were read. It holds within one run.
    let likeness: Int
}

struct CheckTask: BatchTask {
    struct Output: Sendable {
        let picture: Result<CheckedPicture, Failure>
        let redirectedTo: String?
    }

    let index: RowIndex
    let row: Row
    /// Where it comes among the rows that are checked.
    let place: Int
    let isWhole: Bool

    var portion: Portion? { isWhole ? .whole : .header }

    func run(on payload: Payload, checkpoint: @escaping Checkpoint) throws -> Output {
        do {
            let picture = isWhole ? try decode(payload.bytes, checkpoint: checkpoint) : try readHeader(of: payload)
            return Output(picture: .success(picture), redirectedTo: payload.redirectedTo)
        } catch let failure as Failure {
            return Output(picture: .failure(failure), redirectedTo: payload.redirectedTo)
        }
    }

    private func decode(_ bytes: [UInt8], checkpoint: @escaping Checkpoint) throws -> CheckedPicture {
        let info = try PictureInfo(verifying: bytes, checkpoint: checkpoint)
        let sha256 = Digest.sha256(of: bytes)
        return CheckedPicture(info: info, sha256: sha256, likeness: sha256.hashValue)
    }

    private func readHeader(of payload: Payload) throws -> CheckedPicture {
        let byteCount = payload.isWhole ? payload.bytes.count : payload.total ?? payload.bytes.count
        var likeness = Hasher()
        likeness.combine(byteCount)
        payload.bytes.withUnsafeBytes { likeness.combine(bytes: $0.head(Payload.shortestHeader)) }
        let info = try PictureInfo(headerOf: payload.bytes, byteCount: byteCount)
        return CheckedPicture(info: info, sha256: nil, likeness: likeness.finalize())
    }
}
