import Bytes
import Containers
import Imaging
import Support

/// The columns of bytes in a Parquet file, any of which may hold its pictures.
struct PictureColumns {
    /// Each that is tried costs a request.
    private static let mostCandidates: Int = 8
    /// Such a picture is about another.
    private static let wordsForAids: Set<String> = ["mask", "seg", "segmentation", "depth", "label", "annotation"]

    /// The likeliest first.
    let candidates: [ParquetCell]
    private let file: ParquetFile
    private let features: Features
    private let isNamed: Bool

    init(of file: ParquetFile, features: Features, named wanted: String?) {
        self.file = file
        self.features = features
        isNamed = wanted != nil
        if let wanted {
            candidates = [file.pictureCell(named: wanted)].compactMap(\.self)
            return
        }
        func rank(_ column: ParquetColumn) -> Int {
            let meaning = FieldName(column.name)
            let isAid = meaning.saysSmall || meaning.words.contains(where: Self.wordsForAids.contains)
            let signs = [features.pictures.contains(column.pictureName), !isAid, meaning.saysPicture]
            // Each sign outweighs all that follow it.
            return signs.reduce(0) { 2 * $0 + ($1 ? 1 : 0) }
        }
        // A column of `datasets` may have paths alone.
        let filled = file.columns.filter {
            $0.isBinary && (features.pictures.contains($0.pictureName) || !file.hasOnlyNulls(in: $0))
        }
        candidates = filled.sorted { rank($0) > rank($1) }.prefix(Self.mostCandidates).map { ParquetCell($0) }
    }

    /// For a column of bytes. Older writers store addresses as bytes too.
    static func isNamedLikePictures(_ column: ParquetColumn) -> Bool {
        if column.pictureName != column.name { return true }
        let meaning = FieldName(column.name)
        let isAid = meaning.words.contains { $0 != "label" && wordsForAids.contains($0) }
        return (meaning.saysPicture || isAid) && !meaning.saysAddress
    }

    func best(for reading: Reading) throws -> ParquetCell? {
        try candidates.first { try holdsPictures($0.column, for: reading) }
    }

    /// The others that look as if they held pictures, going by their names alone.
    func rivals(of chosen: ParquetCell?) -> [String] {
        let others = candidates.map(\.column).filter { $0.number != chosen?.column.number }
        return others.filter { $0.pictureName != $0.name || FieldName($0.name).saysPicture }.map(\.pictureName)
    }

    private func holdsPictures(_ column: ParquetColumn, for reading: Reading) throws -> Bool {
        if features.pictures.contains(column.pictureName) { return true }
        let isSaidTo = isNamed || FieldName(column.name).saysPicture
        let start: [UInt8]
        do {
            start = try ParquetSample.firstBytes(of: column, in: file, for: reading)
        } catch is ColumnDamage {
            // Its other rows may be good.
            return isSaidTo
        }
        if PictureFormat.isPicture(start) { return true }
        // Older writers store addresses as bytes too.
        return isSaidTo && !ValueTraits(String(utf8: start)).isAddress
    }
}
