import Foundation

/// Sharpens a large picture, one tile at a time. Each tile takes a while.
func sharpenPicture(
    tiles: [Int], using sharpen: @Sendable (Int) async -> Int
) async throws -> [Int] {
    var sharpened: [Int] = []
    for tile in tiles {
        #if MENDED
        // It throws, so nobody takes half a picture for the whole.
        try Task.checkCancellation()
        #endif
        sharpened.append(await sharpen(tile))
    }
    return sharpened
}
