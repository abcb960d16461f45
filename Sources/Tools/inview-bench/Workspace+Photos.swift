import Foundation
import Harness
import Platform

extension Workspace {
    /// Fills a folder with `0.jpg`, `1.jpg` and so on, which go through the photos again and again.
    func fill(_ folder: String, with photos: Photos, rows: Int) throws {
        let files = try photos.files()
        for row in 0..<rows {
            let name = "\(folder)/\(row).jpg"
            if row < files.count {
                try write(name, files[row])
            } else {
                let original = "\(row % files.count).jpg"
                try FileManager.default.createSymbolicLink(atPath: path(name), withDestinationPath: original)
            }
        }
    }
}
