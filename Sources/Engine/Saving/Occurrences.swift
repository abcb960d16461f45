/// How often each text has come up in a save, in the same memory however long that is. For one thread.
///
/// It keeps hashes, and not the texts. All but the first are kept on disk.
final class Occurrences {
    private let mostInMemory: Int
    private var inMemory: [Int: Int] = [:]
    private var onDisk: Result<CountTable, any Error>?

    /// The default is what a dictionary of 2 MB holds.
    init(mostInMemory: Int = 98_000) {
        self.mostInMemory = mostInMemory
    }

    /// Returns how often it has come up, this time included. Once the disk has failed, it goes on throwing.
    func count(_ texts: String...) throws -> Int {
        let hash = texts.hashValue
        if inMemory.count < mostInMemory || inMemory[hash] != nil {
            inMemory[hash, default: 0] += 1
            return inMemory[hash, default: 0]
        }
        do {
            let table = try onDisk?.get() ?? CountTable()
            onDisk = .success(table)
            return try table.count(hash)
        } catch {
            // The table may have lost some counts, and two rows would then get one name.
            onDisk = .failure(error)
            throw error
        }
    }
}
