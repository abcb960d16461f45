import Harness
import Testing

extension Workspace {
    /// The environment in which `*.slow.test` never resolves, `*.live.test` is loopback, and no other name exists.
    func fakeResolver() throws -> [String: String] {
        try preloading(
            """
            #include <netdb.h>
            int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints, struct addrinfo **found) {
                int (*real)(const char *, const char *, const struct addrinfo *, struct addrinfo **) = dlsym(RTLD_NEXT, "getaddrinfo");
                while (strstr(name, ".slow.test")) pause();
                return strstr(name, ".live.test") ? real("127.0.0.1", service, hints, found) : EAI_NONAME;
            }
            """)
    }

    /// The environment in which these C functions replace the system's.
    func preloading(_ code: String) throws -> [String: String] {
        let headers = ["dlfcn", "errno", "string", "unistd"].map { "#include <\($0).h>" }
        let source = try write("shim.c", lines: ["#define _GNU_SOURCE"] + headers + [code])
        let run = try run(["clang", "-shared", "-fPIC", "-o", path("shim.so"), source])
        try #require(run.status == 0, "\(run.errors)")
        return ["LD_PRELOAD": path("shim.so")]
    }
}
