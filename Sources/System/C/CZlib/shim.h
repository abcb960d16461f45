#include <zlib.h>

static inline int inflate_begin_gzip(z_stream *stream) { return inflateInit2(stream, 16 + MAX_WBITS); }
