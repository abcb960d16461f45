import Harness
import Testing

extension Workspace {
    /// The environment in which these C functions replace the system's.
    func preloading(_ code: String) throws -> [String: String] {
        let preamble = """
            #define _GNU_SOURCE
            #include <dlfcn.h>
            #include <errno.h>
            #include <string.h>
            #include <unistd.h>
            """
        let source = try write("shim.c", lines: [preamble, code])
        let library = path("shim.so")
        let compiler = try run(["clang", "-shared", "-fPIC", "-o", library, source])
        try #require(compiler.status == 0, "\(compiler.errors)")
        return ["LD_PRELOAD": library]
    }
}
