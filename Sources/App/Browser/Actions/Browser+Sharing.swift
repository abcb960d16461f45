import Imaging
import Platform
import Support
import Terminal

extension Browser {
    func copyAddress() {
        guard let index = selectedRow else { return }
        toCopy = list.rows[index].address.harmless
        message = "copied the address"
    }

    func openOutside() {
        guard let index = selectedRow else { return }
        let row = list.rows[index]
        do {
            switch row.picture {
            case .web(let address): openers.append(try System.open(address.harmless))
            // The opener would run some kinds of file, so the content and the name must both be a picture's.
            case .file(let path)
            where tally.loaded[index] && row.thumbnail == row.picture
                && (PictureFormat.stem(ofName: path) != nil || !Files.name(of: path).contains(".")):
                openers.append(try System.open(Files.absolute(path)))
            default: throw Failure("only an http(s) address or a local picture can be opened")
            }
            (message, watchesOpenersUntil) = ("opening it outside", Uptime.now + 2)
        } catch {
            message = StyledText("\(error)", .bad)
        }
    }

    /// An opener that fails does so at once. One that lives on is a viewer, and is not worth waking up for.
    func updateOpeners() {
        if openers.contains(where: { $0.exitStatus ?? 0 != 0 }) {
            message = StyledText("the system's opener failed; y copies the address", .bad)
        }
        openers.removeAll { $0.exitStatus != nil }
    }
}
