/// The files that were compiled into the binary.
package enum Resource {
    /// `name` is the file's folder and name, such as "demo/places.txt".
    package static func text(_ name: String) -> String {
        guard let text = embeddedFiles[name] else { preconditionFailure("\(name) was not embedded") }
        return text
    }
}
