import Catalog
import Support

/// The values of one row that the screen has room for.
package struct FieldRequest: Hashable, Sendable {
    package let row: RowIndex
    package let wanted: WantedFields
    /// Annotations may come at the end of the list, after their rows.
    let isListWhole: Bool
}

/// The values that are on screen. Each is read once, and kept while it stays.
struct FieldsInView: Sendable {
    private var known: [FieldRequest: [Field]] = [:]

    /// Nil until they have come.
    subscript(request: FieldRequest) -> [Field]? { known[request] }

    /// Returns those that have to be fetched.
    mutating func show(_ wanted: [FieldRequest], of source: any RowSource) -> [FieldRequest] {
        let staying = Set(wanted)
        known = known.filter { staying.contains($0.key) }
        let missing = wanted.filter { known[$0] == nil }
        if source.fieldTiming.contains(.onDemand) { return missing }
        for request in missing { known[request] = source.fields(at: request.row).picking(request.wanted) }
        return []
    }

    mutating func take(_ result: Result<[Field], Failure>, for request: FieldRequest) {
        switch result {
        case .success(let fields): known[request] = fields
        case .failure: known[request] = [].picking(request.wanted)
        }
    }
}
