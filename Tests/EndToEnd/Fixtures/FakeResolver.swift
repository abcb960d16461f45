import Harness

extension Workspace {
    /// The environment in which `*.slow.test` never resolves, `*.live.test` is loopback, and no other name exists.
    func fakeResolver() throws -> [String: String] {
        try preloading(
            """
            #include <netdb.h>
            typedef struct addrinfo Info;
            int getaddrinfo(const char *name, const char *service, const Info *hints, Info **found) {
                int (*real)(const char *, const char *, const Info *, Info **) = dlsym(RTLD_NEXT, "getaddrinfo");
                while (strstr(name, ".slow.test")) pause();
                if (strstr(name, ".live.test")) return real("127.0.0.1", service, hints, found);
                return EAI_NONAME;
            }
            """)
    }
}
