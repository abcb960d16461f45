import Catalog
import Foundation
import Platform
import Support

/// What the manifest knows a row by.
///
/// An address stands for one picture, but a path does not: it means another file in another folder, and a file can
/// change. So a local row's id includes where its file is, and that file's stamp. That of a picture inside a remote file
/// includes the file's version.
struct RowIdentity: Sendable {
    /// The row's ending is recorded under this.
    let id: Fingerprint
    /// What is recorded under these is about this very picture.
    let certainIDs: [Fingerprint]
    /// What is recorded under these may be about another picture. Only reading the file can tell.
    let doubtfulIDs: [Fingerprint]
    /// The id that a row has once its file is gone, where its address alone does not stand for the picture.
    let idWhenGone: Fingerprint?

    /// `occurrence` counts, from 1, the rows with this name and place.
    init(of row: Row, at place: String, containerVersion: String?, occurrence: Int, conversion: Conversion) {
        func makeID(_ picture: String...) -> Fingerprint {
            Fingerprint(of: [row.name] + picture + [conversion.signature, "\(occurrence)"])
        }
        if let containerVersion {
            id = makeID(place, containerVersion)
            certainIDs = [id]
            doubtfulIDs = []
            idWhenGone = makeID(place, ContainerVersions.gone)
            return
        }
        // The first release knew every row by this.
        let byAddress = makeID(row.address)
        guard let path = row.picture.localPath else {
            id = byAddress
            certainIDs = [byAddress]
            doubtfulIDs = []
            idWhenGone = nil
            return
        }

        let whenGone = makeID(place, "gone")
        idWhenGone = whenGone
        do {
            let stamp = try FileStamp(path: path)
            let whileUnsettled = makeID(place, stamp.text, "unsettled")
            id = stamp.isSettled ? makeID(place, stamp.text) : whileUnsettled
            certainIDs = stamp.isSettled ? [id] : []
            doubtfulIDs = [whileUnsettled, byAddress]
        } catch let failure as Failure where failure.systemCode == ENOENT {
            // There is no picture here that the saved one could be mistaken for.
            id = whenGone
            certainIDs = [whenGone, byAddress]
            doubtfulIDs = []
        } catch {
            id = makeID(place, "unreadable")
            certainIDs = [id]
            doubtfulIDs = [byAddress]
        }
    }

    var mayChange: Bool { idWhenGone != nil }
}
