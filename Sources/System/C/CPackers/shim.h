// liblzma and libbz2 are loaded here, so that other runs do not pay for them. Without its library, a function is null.
#include <bzlib.h>
#include <dlfcn.h>
#include <lzma.h>

typedef struct {
    lzma_ret (*begin)(lzma_stream *stream, uint64_t memory_limit, uint32_t flags);
    lzma_ret (*code)(lzma_stream *stream, lzma_action action);
    void (*end)(lzma_stream *stream);
} xz_library;

static inline xz_library xz_load(void) {
    void *library = dlopen("liblzma.so.5", RTLD_NOW);
    if (!library) return (xz_library){0};
    return (xz_library){dlsym(library, "lzma_stream_decoder"), dlsym(library, "lzma_code"), dlsym(library, "lzma_end")};
}

typedef struct {
    int (*begin)(bz_stream *stream, int verbosity, int saves_memory);
    int (*code)(bz_stream *stream);
    int (*end)(bz_stream *stream);
} bzip2_library;

static inline bzip2_library bzip2_load(void) {
    void *library = dlopen("libbz2.so.1", RTLD_NOW);
    if (!library) return (bzip2_library){0};
    return (bzip2_library){dlsym(library, "BZ2_bzDecompressInit"), dlsym(library, "BZ2_bzDecompress"),
                           dlsym(library, "BZ2_bzDecompressEnd")};
}
