import Foundation

struct Profile {
    let avatar: Photo
    let banner: Photo
}

/// Loads both photos at the same time.
func loadProfile(from server: SlowServer) async throws -> Profile {
    #if BROKEN
    let avatar = Task { try await server.photo(named: "avatar") }
    let banner = Task { try await server.photo(named: "banner") }
    return try await Profile(avatar: avatar.value, banner: banner.value)
    #else
    // These are child tasks: they are cancelled with this one.
    async let avatar = server.photo(named: "avatar")
    async let banner = server.photo(named: "banner")
    return try await Profile(avatar: avatar, banner: banner)
    #endif
}
