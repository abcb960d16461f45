import Catalog
import Platform
import Support

/// Fields that rows get from elsewhere than their records. They may be read after the rows are on screen.
final class Annotations: Sendable {
    /// What a row is looked up by.
    enum Key {
        case absolutePath
        case field(String)
    }

    private let key: Key
    /// As JSON, which takes a fraction of the memory.
    private let records: Locked<[String: [UInt8]]> = Locked([:])

    init(by key: Key) {
        self.key = key
    }

    func add(_ fields: [Field], for key: String) {
        var companions = Companions()
        companions.add(self.fields(for: key))
        companions.add(fields)
        records.withLock { $0[key] = companions.record }
    }

    /// A row's own fields, and after them any that it has here.
    func completing(_ own: [Field], of row: @autoclosure () -> Row) -> [Field] {
        var companions = Companions()
        companions.add(own)
        switch key {
        case .absolutePath:
            if case .file(let path) = row().picture { companions.add(fields(for: Files.absolute(path))) }
        case .field(let name):
            if let id = own.first(where: { $0.name == name }) { companions.add(fields(for: id.value)) }
        }
        return companions.fields
    }

    func fields(for key: String) -> [Field] {
        records.withLock { $0[key] }?.withUnsafeBytes(RecordShape.companions.fields) ?? []
    }
}
