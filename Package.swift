// swift-tools-version: 6.0
import PackageDescription

/// A module in one of the folders of Sources, and its tests in Tests.
func module(_ name: String, in folder: String, uses imports: [Target.Dependency]) -> [Target] {
    let path = folder == name ? "Sources/\(name)" : "Sources/\(folder)/\(name)"
    return [
        .target(name: name, dependencies: imports, path: path),
        .testTarget(name: "\(name)Tests", dependencies: [.target(name: name), "Fixtures"]),
    ]
}

/// One version of the lessons. Its folder links to Teaching/Course, whose `#if`s it compiles with these conditions.
func lessonCode(_ name: String, conditions: [String], alsoUses imports: [Target.Dependency] = []) -> [Target] {
    [
        .target(
            name: name, dependencies: ["Checking", "SlowServer"] + imports, path: "Sources/Teaching/Versions/\(name)",
            swiftSettings: conditions.map { .define($0) })
    ]
}

func library(_ name: String, pkgConfig: String? = nil) -> Target {
    .systemLibrary(name: name, path: "Sources/System/C/\(name)", pkgConfig: pkgConfig)
}

let cLibraries: [Target] = [
    library("CBrotli", pkgConfig: "libbrotlidec"),
    library("CChafa", pkgConfig: "chafa"),
    library("CCurl", pkgConfig: "libcurl"),
    library("CGif", pkgConfig: "libgif"),
    library("CGlib", pkgConfig: "glib-2.0"),
    library("CIdn2", pkgConfig: "libidn2"),
    library("CJpeg", pkgConfig: "libjpeg"),
    library("CLcms", pkgConfig: "lcms2"),
    library("CPng", pkgConfig: "libpng"),
    library("CVterm", pkgConfig: "vterm"),
    library("CWebP", pkgConfig: "libwebp"),
    library("CWebPDemux", pkgConfig: "libwebpdemux"),
    library("CXML", pkgConfig: "libxml-2.0"),
    library("CZlib", pkgConfig: "zlib"),
    library("CZstd", pkgConfig: "libzstd"),
    // Its pkg-config file has flags that SwiftPM forbids, so its module map links it.
    library("CNcurses"),
    // pkg-config would link these, and they are loaded on first use or come with the compiler.
    library("CFuzzer"),
    library("CMarkdown"),
    library("CPackers"),
    library("CSQLite"),
    .target(name: "CCodecs", dependencies: ["CJpeg", "CPng"], path: "Sources/System/C/CCodecs"),
    .target(name: "CPlatform", path: "Sources/System/C/CPlatform"),
]

// Each module uses only those listed above it, and the C libraries and resources.
let modules: [[Target]] = [
    module("Support", in: "System", uses: ["CCurl", "CGlib", "CPlatform", "CSQLite"]),
    module("Platform", in: "System", uses: ["CPlatform", "Support"]),

    module("ViewportKit", in: "ViewportKit", uses: []),

    module("Catalog", in: "Catalog", uses: ["CGlib", "CSQLite", "Support"]),

    module("Imaging", in: "Engine", uses: ["CCodecs", "CGif", "CLcms", "CWebP", "CWebPDemux", "Platform", "Support"]),
    module("Graphics", in: "Engine", uses: ["CChafa", "Imaging", "Support"]),
    module("Packing", in: "Engine", uses: ["CBrotli", "CPackers", "CZlib", "CZstd", "Support"]),
    module("Networking", in: "Engine", uses: ["CCurl", "CIdn2", "Packing", "Platform", "Support"]),
    module("Bytes", in: "Engine", uses: ["Catalog", "CZlib", "Imaging", "Networking", "Platform", "Support"]),
    module(
        "Containers", in: "Engine", uses: ["Bytes", "Catalog", "CZlib", "Networking", "Packing", "Platform", "Support"]),
    module(
        "Formats", in: "Engine",
        uses: [
            "Bytes", "Catalog", "CMarkdown", "Containers", "CXML", "CZlib", "Imaging", "Networking", "Packing",
            "Platform", "Support",
        ]),
    module("Marks", in: "Engine", uses: ["Catalog", "Formats", "Platform", "Support"]),
    module("Requests", in: "Engine", uses: ["Catalog", "Graphics", "Support", "ViewportKit"]),
    module("Events", in: "Engine", uses: ["Bytes", "Catalog", "Platform", "Support", "ViewportKit"]),
    module(
        "Pipeline", in: "Engine",
        uses: [
            "Bytes", "Catalog", "Events", "Graphics", "Imaging", "Networking", "Platform", "Requests", "Support",
            "ViewportKit",
        ]),
    module(
        "Batch", in: "Engine",
        uses: ["Bytes", "Catalog", "Events", "Imaging", "Pipeline", "Platform", "Support", "ViewportKit"]),
    module(
        "Saving", in: "Engine",
        uses: [
            "Batch", "Bytes", "CSQLite", "Catalog", "Events", "Imaging", "Pipeline", "Platform", "Requests", "Support",
        ]),

    module("ScreenBasics", in: "App", uses: ["Graphics"]),
    module("Terminal", in: "App", uses: ["CNcurses", "Graphics", "Imaging", "Platform", "ScreenBasics", "Support"]),
    module("BrowserModel", in: "App", uses: ["Catalog", "Graphics", "Imaging", "Requests", "ScreenBasics", "Support"]),
    module(
        "Browser", in: "App",
        uses: [
            "BrowserModel", "Catalog", "Events", "Formats", "Graphics", "Imaging", "Marks", "Networking", "Pipeline",
            "Platform", "Requests", "Saving", "ScreenBasics", "Support", "Terminal",
        ]),

    module("Demo", in: "Teaching", uses: ["Embedded", "Imaging", "Platform", "Support"]),
    module("SlowServer", in: "Teaching", uses: []),
    [.target(name: "Checking", dependencies: ["SlowServer"], path: "Sources/Teaching/Checking")],
    lessonCode("Broken", conditions: ["BROKEN"]),
    lessonCode("Mended", conditions: ["MENDED"]),
    lessonCode("Extra", conditions: ["EXTRA"], alsoUses: ["ViewportKit"]),
    module(
        "Lessons", in: "Teaching",
        uses: [
            "Broken", "Browser", "Checking", "Embedded", "Extra", "Graphics", "Mended", "Platform", "ScreenBasics",
            "SlowServer", "Support", "Terminal",
        ]),
    module(
        "Exercises", in: "Teaching",
        uses: ["Checking", "Embedded", "Graphics", "Lessons", "Platform", "ScreenBasics", "Support", "Terminal"]),

    module("Harness", in: "Tools", uses: ["CVterm", "Imaging", "Platform", "Support", "Terminal"]),
    module(
        "Fuzzing", in: "Tools",
        uses: [
            "Bytes", "Catalog", "Containers", "CZlib", "Demo", "Formats", "Imaging", "Marks", "Platform",
            "ScreenBasics", "Support", "Terminal",
        ]),
]

let programs: [Target] = [
    .executableTarget(
        name: "inview",
        dependencies: [
            "Batch", "Browser", "BrowserModel", "Bytes", "Catalog", "Containers", "Demo", "Events", "Exercises",
            "Formats",
            "Graphics", "Imaging", "Lessons", "Marks", "Networking", "Pipeline", "Platform", "Requests", "Saving",
            "ScreenBasics", "Support", "Terminal",
        ]),
    .testTarget(name: "CommandLineTests", dependencies: ["inview", "Fixtures"]),
    .executableTarget(
        name: "inview-bench", dependencies: ["Demo", "Harness", "Imaging", "Platform", "Support"],
        path: "Sources/Tools/inview-bench"),
    .executableTarget(
        name: "inview-fuzz", dependencies: ["CFuzzer", "Fuzzing", "Platform"], path: "Sources/Tools/inview-fuzz"),
]

let resources: [Target] = [
    .plugin(
        name: "EmbedResources", capability: .buildTool(), path: "Sources/Tools/EmbedResources", exclude: ["embed.sh"]),
    .target(name: "Embedded", path: "Sources/Teaching/Embedded", plugins: ["EmbedResources"]),
]

let testing: [Target] = [
    .target(
        name: "Fixtures",
        dependencies: [
            "Bytes", "Catalog", "CZlib", "Demo", "Fuzzing", "Harness", "Imaging", "Networking", "Platform", "Support",
        ],
        path: "Tests/Fixtures"),
    .testTarget(name: "EndToEnd", dependencies: ["CGlib", "Fixtures", "Harness", "Lessons"]),
]

let package: Package = Package(
    name: "inview",
    // For ViewportKit. The program itself is for Linux.
    platforms: [.macOS(.v13), .iOS(.v16)],
    products: [
        .library(name: "ViewportKit", targets: ["ViewportKit"]),
        .executable(name: "inview", targets: ["inview"]),
    ],
    targets: cLibraries + modules.flatMap { $0 } + programs + resources + testing
)
