/// Who has room in the budget for bytes in flight, and who waits for it. It is a plain value.
///
/// The oldest claim always has room, so one body is always on its way to its end and nothing can deadlock. Every claim
/// becomes the oldest in time, so none starves. The others have room while they fit.
struct Claims {
    private struct Claim {
        let id: Int
        var size: Int
        var isWaiting: Bool = false
    }

    private let budget: Int
    /// The oldest first.
    private var claims: [Claim] = []

    init(budget: Int) {
        self.budget = budget
    }

    /// Makes a claim or changes its size. If it has no room, it is waiting afterwards.
    mutating func ask(for size: Int, id: Int) {
        if index(of: id) == nil { claims.append(Claim(id: id, size: size)) }
        guard let index = index(of: id) else { return }
        claims[index].size = size
        claims[index].isWaiting = !hasRoom(at: index)
    }

    /// Counts bytes that are here and will grow no more, whether or not they fit.
    mutating func settle(at size: Int, id: Int) {
        guard let index = index(of: id) else { return }
        claims[index] = Claim(id: id, size: size)
    }

    mutating func remove(_ id: Int) {
        claims.removeAll { $0.id == id }
    }

    /// Gives room to those who wait and now fit.
    mutating func admitWaiting() {
        for index in claims.indices where claims[index].isWaiting && hasRoom(at: index) {
            claims[index].isWaiting = false
        }
    }

    func size(of id: Int) -> Int {
        claims.first { $0.id == id }?.size ?? 0
    }

    func isWaiting(_ id: Int) -> Bool {
        claims.contains { $0.id == id && $0.isWaiting }
    }

    private func index(of id: Int) -> Int? {
        claims.firstIndex { $0.id == id }
    }

    private func hasRoom(at index: Int) -> Bool {
        if index == claims.startIndex { return true }
        let others = claims.filter { !$0.isWaiting && $0.id != claims[index].id }
        let taken = others.reduce(0) { $0 + $1.size }
        return taken + claims[index].size <= budget
    }
}
