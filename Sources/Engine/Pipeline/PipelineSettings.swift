import Bytes
import Networking
import Platform
import Requests
import Support

package struct PipelineSettings: Sendable {
    /// What browsers allow themselves with one server.
    package var maxDownloads: Int = 6
    package var maxFilters: Int = min(System.coreCount, 8)
    /// Longer than the gap between two repeats of a held key, and too short to notice.
    package var settle: Seconds = 0.05
    /// For finished pictures: thousands of thumbnails, or a handful of full-screen ones.
    package var pictureBytes: Int = 40_000_000
    package var filterDelay: Seconds = 0
    package var policy: Policy = .cancel
    package var network: NetworkSettings = NetworkSettings()
    package var cache: CacheSettings?
    package var containers: (any PictureContainers)?

    package init() {}
}
