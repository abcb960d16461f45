// swift-tools-version: 6.0
// inview-exercises 1
import PackageDescription

let exercises: [String] = [
    // One line for each lesson.
]

// Each exercise is a program of its own, so one that hangs or crashes takes no other with it.
let programs: [Target] = exercises.map { name in
    let library: [Target.Dependency] = name == "table-view" ? ["ViewportKit"] : []
    return .executableTarget(name: name, dependencies: ["Checking", "SlowServer"] + library, path: "Exercises/\(name)")
}

let package: Package = Package(
    name: "Exercises",
    platforms: [.macOS(.v13)],
    targets: programs + [
        .target(name: "SlowServer", path: "Given/SlowServer"),
        .target(name: "Checking", dependencies: ["SlowServer"], path: "Given/Checking"),
        .target(name: "ViewportKit", path: "Given/ViewportKit"),
        .testTarget(name: "ExerciseTests", dependencies: exercises.map { .target(name: $0) }, path: "Tests"),
    ]
)
