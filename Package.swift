// swift-tools-version: 6.0
import PackageDescription

func module(_ name: String, _ imports: [Target.Dependency]) -> Target {
    .target(name: name, dependencies: imports)
}

func library(_ name: String, pkgConfig: String? = nil) -> Target {
    .systemLibrary(name: name, pkgConfig: pkgConfig)
}

// Each module imports only those listed above it.
let package: Package = Package(
    name: "inview",
    targets: [
        library("CCurl"),
        library("CChafa", pkgConfig: "chafa"),
        library("CNcurses"),
        .target(name: "CCodecs", linkerSettings: ["jpeg", "png"].map { .linkedLibrary($0) }),
        module("CPlatform", []),
        module("Support", []),
        module("Platform", ["CPlatform", "Support"]),
        module("Operations", ["Platform", "Support"]),
        module("Networking", ["CCurl", "Platform", "Support"]),
        module("Imaging", ["CCodecs", "Support"]),
        module("Graphics", ["CChafa", "Imaging", "Support"]),
        module("Terminal", ["CNcurses", "Graphics", "Imaging", "Platform", "Support"]),
        module("PhotoLists", ["Networking", "Platform", "Support"]),
        .plugin(name: "EmbedResources", capability: .buildTool(), path: "Sources/EmbedResources", exclude: ["embed.sh"]),
        .target(name: "Embedded", plugins: ["EmbedResources"]),
        module("Demo", ["Embedded", "Imaging", "Platform", "Support"]),
        module("Pipeline", ["Graphics", "Imaging", "Networking", "Operations", "PhotoLists", "Platform", "Support"]),
        module("Browser", ["Graphics", "Imaging", "Operations", "PhotoLists", "Pipeline", "Platform", "Support", "Terminal"]),
        .executableTarget(name: "inview", dependencies: ["Browser", "Demo", "Imaging", "PhotoLists", "Pipeline", "Platform", "Support"]),
    ]
)
