/// The files that were compiled into the binary.
package enum Resource {
    /// `name` is the file's folder and name, such as "demo/places.txt".
    package static func text(_ name: String) -> String {
        guard let text = embeddedFiles[name] else { preconditionFailure("\(name) was not embedded") }
        return text
    }

    /// The names of the files in a folder, without that folder.
    package static func files(in folder: String) -> [String] {
        let names = embeddedFiles.keys.filter { $0.hasPrefix(folder + "/") }
        return names.map { String($0.trimmingPrefix(folder + "/")) }.sorted()
    }
}
