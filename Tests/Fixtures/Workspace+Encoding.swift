import Harness
import Imaging
import Platform

/// Files from other people's encoders.
extension Workspace {
    /// A recipe is a file ending, and then options for the encoder.
    func encode(_ bitmap: Bitmap, as recipe: String) throws -> [UInt8] {
        let words = recipe.split(separator: " ").map(String.init)
        let options = Array(words.dropFirst())
        let input = try write("in.png", bitmap.png())
        let output = path("out." + words[0])
        if words[0] == "avif" || words[0] == "heic" {
            try runToSuccess(["heif-enc", input, "-o", output] + options)
        } else {
            try runToSuccess(["convert", input] + options + [output])
        }
        return try Files.read(output)
    }

    /// What ImageMagick makes of these arguments. Returns the file's path.
    @discardableResult
    func convert(_ arguments: String, to name: String) throws -> String {
        try runToSuccess(["convert"] + arguments.split(separator: " ").map(String.init) + [path(name)])
        return path(name)
    }
}
