#include <zlib.h>

// inflateInit2 is a macro, which Swift cannot call. Adding 16 to the window size asks for gzip's header.
static inline int inflate_begin_gzip(z_stream *stream) { return inflateInit2(stream, 16 + MAX_WBITS); }
