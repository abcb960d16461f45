/// The values of a field, by the picture that each goes with: the one that it shares an element with.
struct XMLCompanions {
    /// How many steps the field's path has in common with that of the pictures.
    private let sharedSteps: Int
    private let byPosition: [ArraySlice<Int>: XMLRecord.Value]

    init(_ record: XMLRecord, field: String?, of pictures: [XMLRecord.Value]) {
        let values = record.values.filter { $0.field == field }
        let pairs = zip(values.first?.steps ?? [], pictures.first?.steps ?? [])
        let sharedSteps = Array(pairs.prefix { $0 == $1 }).count
        self.sharedSteps = sharedSteps
        byPosition = Dictionary(values.map { ($0.positions.prefix(sharedSteps), $0) }) { first, _ in first }
    }

    func value(beside picture: XMLRecord.Value?) -> XMLRecord.Value? {
        byPosition[picture?.positions.prefix(sharedSteps) ?? []]
    }
}
