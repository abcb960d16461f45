// swift-tools-version: 6.0
import PackageDescription

/// Every Swift module may use `Support`, and all but `Imaging` and `Graphics` use `Platform`.
let base: [Target.Dependency] = ["Platform", "Support"]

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
        library("CFuzzer"),
        library("CGlib", pkgConfig: "glib-2.0"),
        library("CNcurses"),
        library("CPictures"),
        library("CXML", pkgConfig: "libxml-2.0"),
        library("CZlib"),
        library("CVterm"),
        .target(name: "CCodecs", linkerSettings: ["jpeg", "png"].map { .linkedLibrary($0) }),
        module("CPlatform", []),
        .plugin(
            name: "EmbedResources", capability: .buildTool(), path: "Sources/EmbedResources", exclude: ["embed.sh"]),
        .target(name: "Embedded", plugins: ["EmbedResources"]),
        module("Support", ["CGlib"]),
        module("Platform", ["CPlatform", "Support"]),
        module("Operations", base),
        module("Networking", ["CCurl"] + base),
        module("Imaging", ["CCodecs", "CPictures", "Support"]),
        module("Graphics", ["CChafa", "Imaging", "Support"]),
        module("Terminal", ["CNcurses", "Graphics", "Imaging"] + base),
        module("PhotoLists", ["CGlib", "CXML", "CZlib", "Imaging", "Networking"] + base),
        module("Demo", ["Embedded", "Imaging"] + base),
        module("Pipeline", ["CZlib", "Graphics", "Imaging", "Networking", "Operations", "PhotoLists"] + base),
        module("Marks", ["PhotoLists"] + base),
        module("Browser", ["Graphics", "Imaging", "Marks", "Operations", "PhotoLists", "Pipeline", "Terminal"] + base),
        .target(
            name: "Lessons",
            dependencies: [
                "Browser", "Demo", "Embedded", "Graphics", "Imaging", "Networking", "Operations", "Pipeline",
                "Terminal",
            ] + base),
        .executableTarget(
            name: "inview",
            dependencies: [
                "Browser", "Demo", "Graphics", "Imaging", "Lessons", "Marks", "Operations", "PhotoLists",
                "Pipeline",
                "Terminal",
            ] + base),
        module("Harness", ["CVterm", "Imaging", "Terminal"] + base),
        .executableTarget(name: "inview-bench", dependencies: ["Demo", "Harness", "Imaging"] + base),
        module("Fuzzing", ["Demo", "Imaging", "Marks", "PhotoLists", "Pipeline", "Support", "Terminal"]),
        .executableTarget(name: "inview-fuzz", dependencies: ["CFuzzer", "Fuzzing"] + base),
        .testTarget(name: "InviewTests", dependencies: ["Fuzzing", "Harness", "Lessons"], path: "Tests"),
    ]
)
