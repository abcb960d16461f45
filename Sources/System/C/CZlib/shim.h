#include <zlib.h>

// inflateInit2 is a macro, which Swift cannot call. A negative window size asks for deflate data with no header at all.
static inline int inflate_begin_bare(z_stream *stream) { return inflateInit2(stream, -MAX_WBITS); }

// Adding 32 takes either gzip's header or zlib's.
static inline int inflate_expect_header(z_stream *stream) { return inflateReset2(stream, 32 + MAX_WBITS); }
