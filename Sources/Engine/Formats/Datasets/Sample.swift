import Catalog
import Containers
import Platform
import Support

/// Files of a tar that follow each other under one key, as WebDataset has it: `KEY.txt` and `KEY.json` describe
/// `KEY.jpg`. In a zip, each file is one.
struct Sample {
    struct Picture {
        let member: Member
        let companions: Companions
        /// It differs from those of the sample's other pictures.
        let caption: String?
    }

    /// Names such as `frame.0001.jpg` would make one sample of a whole tar.
    private static let mostMembers: Int = 16

    private var members: [Member] = []

    func goesOn(with member: Member) -> Bool {
        guard let last = members.last, last.key == member.key else { return false }
        return members.count < Self.mostMembers || (last.stem == member.stem && members.count < 2 * Self.mostMembers)
    }

    mutating func add(_ member: Member) {
        members.append(member)
    }

    /// Its pictures, and the files that are none and describe none. `read` gives nil for a file that cannot be read.
    func sort(
        isPicture: (Member) -> Bool, address: (Member) -> String, read: (Member) throws -> [UInt8]?
    ) rethrows -> (pictures: [Picture], others: [Member]) {
        let pictures = members.filter(isPicture)
        guard let key = pictures.first?.key else { return ([], members) }
        // By the stem of the picture that they are about: `a.left.txt` is about `a.left.jpg` alone.
        var companions: [String: Companions] = [:]
        var others: [Member] = []
        for member in members where !isPicture(member) {
            let isOwn = pictures.contains { $0.stem == member.stem }
            let ending = isOwn ? member.lastEnding : member.ending
            let bytes = Companions.describes(ending: ending) ? try read(member) : nil
            if let bytes, companions[isOwn ? member.stem : key, default: Companions()].add(bytes, ending: ending) {
                continue
            }
            others.append(member)
        }
        let described = pictures.map { picture in
            var all = companions[picture.stem] ?? Companions()
            let sharesCaption = pictures.count > 1 && (picture.stem == key || all.caption == nil)
            all.add(companions[key]?.fields ?? [])
            if members.count > 1 { all.add([Field(name: "key", value: key)]) }
            // So that a mask can be shown beside its photo.
            let siblings = members.filter { $0.name != picture.name && $0.name.isNamedLikePicture }
            all.add(siblings.map { Field(name: $0.ending, value: address($0)) })
            let caption = all.caption.map { sharesCaption ? "\($0) (\(picture.ending))" : $0 }
            return Picture(member: picture, companions: all, caption: caption)
        }
        return (described, others)
    }
}

extension Member {
    /// All of the file's name from its first dot on, as in `seg.png`.
    var ending: String { String(utf8: endingBytes.dropFirst()).lowercased() }
    fileprivate var lastEnding: String { String(utf8: lastEndingBytes.dropFirst()).lowercased() }
    fileprivate var key: String { String(utf8: name.utf8.dropLast(endingBytes.count)) }
    fileprivate var stem: String { String(utf8: name.utf8.dropLast(lastEndingBytes.count)) }

    private var endingBytes: Substring.UTF8View { Files.name(of: name).utf8.drop { !$0.is(".") } }

    private var lastEndingBytes: Substring.UTF8View {
        let bytes = endingBytes
        return bytes[(bytes.lastIndex { $0.is(".") } ?? bytes.endIndex)...]
    }
}
