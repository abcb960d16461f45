import Catalog

/// What a row that has changed must still have in common with a mark to be taken for its own. The closest comes first.
enum Likeness: CaseIterable {
    /// Its twins have been reordered, or it is named by another field.
    case addressAndRecord
    /// Another of its fields has been edited.
    case addressNameAndTwinNumber
    case addressAndName
    case address

    /// Whether a mark whose like rows are all taken is one too many for them, and so must not settle for less.
    var isConclusive: Bool { self == .addressAndRecord || self == .addressNameAndTwinNumber }

    /// The same for a mark and a row that are alike. Nil if there is too little to go by.
    func key(of mark: Mark) -> Int? {
        var hasher = Hasher()
        hasher.combine(mark.fingerprint.address)
        switch self {
        case .addressAndRecord:
            guard let checksum = mark.details?.checksum, checksum != 0 else { return nil }
            hasher.combine(checksum)
        case .addressNameAndTwinNumber:
            guard let details = mark.details else { return nil }
            hasher.combine(mark.fingerprint.name)
            hasher.combine(details.twinNumber)
        case .addressAndName:
            hasher.combine(mark.fingerprint.name)
        case .address:
            guard mark.fingerprint.hasAddress else { return nil }
        }
        return hasher.finalize()
    }
}

extension Mark {
    /// The same for a mark and for its own row, wherever that is now, and for no other row. Nil without details.
    var exactKey: Int? {
        guard let details else { return nil }
        var hasher = Hasher()
        hasher.combine(fingerprint)
        hasher.combine(details)
        return hasher.finalize()
    }

    /// Past the end of the list, its row has more likely been cut off, and only shared its address with another.
    /// A line without details may be an older inview's, which chose other names.
    func mayHaveBeenRenamed(inListOf rowCount: Int) -> Bool {
        index < rowCount || details == nil
    }

    /// Whether a row is this mark's own, in the place where it was marked.
    func isUnmoved(on row: Mark) -> Bool {
        guard index == row.index, fingerprint == row.fingerprint else { return false }
        return details == nil || details == row.details
    }
}
