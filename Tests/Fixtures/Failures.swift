/// The words of the failure that the body throws; empty if it throws none.
func failure(of body: () throws -> Any) -> String {
    do {
        _ = try body()
        return ""
    } catch {
        return "\(error)"
    }
}
