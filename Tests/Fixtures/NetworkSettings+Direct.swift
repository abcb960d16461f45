import Networking

extension NetworkSettings {
    package static var direct: NetworkSettings {
        var settings = NetworkSettings()
        settings.usesProxy = false
        return settings
    }
}
