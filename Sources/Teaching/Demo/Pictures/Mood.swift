/// The colours of a landscape at some hour or season.
struct Mood {
    static let all: [Mood] = [
        Mood("at sunset", zenith: 0x5A2A82, horizon: 0xFFA23E, hills: 0x8C3A5E, dark: 0x24102E),
        Mood("at noon", zenith: 0x1F7BE0, horizon: 0xBFE8FF, hills: 0x3E9A52, dark: 0x12351F),
        Mood("by moonlight", zenith: 0x070B2A, horizon: 0x35559C, hills: 0x1A2858, dark: 0x04060F, hasStars: true),
        Mood("at dawn", zenith: 0x5F8FD6, horizon: 0xFFC2B0, hills: 0x8672AE, dark: 0x2B2248),
        Mood("in autumn", zenith: 0x1B8A96, horizon: 0xF7E3A1, hills: 0xC9621F, dark: 0x3A1A0C),
        Mood("under the aurora", zenith: 0x06182B, horizon: 0x2FD79B, hills: 0x0F5560, dark: 0x031114, hasStars: true),
        Mood("in winter", zenith: 0x4C6F9E, horizon: 0xD5E2F0, hills: 0x8FA9C9, dark: 0x1B2A3F),
    ]

    let name: String
    let zenith: Paint
    let horizon: Paint
    let hills: Paint
    /// For silhouettes.
    let dark: Paint
    let hasStars: Bool

    private init(_ name: String, zenith: Int, horizon: Int, hills: Int, dark: Int, hasStars: Bool = false) {
        self.name = name
        self.zenith = Paint(rgb: zenith)
        self.horizon = Paint(rgb: horizon)
        self.hills = Paint(rgb: hills)
        self.dark = Paint(rgb: dark)
        self.hasStars = hasStars
    }
}
