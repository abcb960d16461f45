import Batch
import Bytes
import Catalog
import Support

/// What has to be done for one row.
struct SaveTask: BatchTask {
    enum Kind: Sendable {
        case fetch
        /// Find out whether this file is still the row's picture.
        case recheck(SavedFile)
    }

    enum Outcome: Sendable {
        case stored(SaveFolder.Stored)
        /// The file that was rechecked is something else now.
        case replaced
    }

    /// The picture was good, and the folder would not take it.
    struct WriteFailure: Error, CustomStringConvertible {
        let cause: Failure

        var description: String { "cannot be written: \(cause)" }
    }

    let target: SaveTarget
    let kind: Kind

    var index: RowIndex { target.index }
    var row: Row { target.row }

    var portion: Portion? {
        if case .fetch = kind { .whole } else { nil }
    }

    func run(
        into folder: SaveFolder, with conversion: Conversion, payload takePayload: () throws -> Payload,
        checkpoint: @escaping Checkpoint
    ) throws -> Outcome {
        if case .recheck(let saved) = kind {
            let isUnchanged = try folder.reclaim(saved, for: target, checkpoint: checkpoint)
            return isUnchanged ? .stored(.found(as: saved.name)) : .replaced
        }
        let payload = try takePayload()
        // Its bytes count against the budget for as long as it lives.
        defer { withExtendedLifetime(payload) {} }
        let picture = try conversion.apply(to: payload.bytes, checkpoint: checkpoint)
        do {
            return .stored(try folder.store(picture, for: target))
        } catch {
            throw WriteFailure(cause: Failure(error))
        }
    }
}
