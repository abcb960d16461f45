#include <tiffio.h>

// libtiff brings a library for each of its compressions with it, so it is loaded when the first such picture is met.
#define TIFF_FUNCTIONS(X)                      \
    X(TIFFOpenOptionsAlloc)                    \
    X(TIFFOpenOptionsFree)                     \
    X(TIFFOpenOptionsSetErrorHandlerExtR)      \
    X(TIFFSetErrorHandler)                     \
    X(TIFFSetWarningHandler)                   \
    X(TIFFClientOpenExt)                       \
    X(TIFFClose)                               \
    X(TIFFGetField)                            \
    X(TIFFGetFieldDefaulted)                   \
    X(TIFFIsTiled)                             \
    X(TIFFScanlineSize)                        \
    X(TIFFTileSize)                            \
    X(TIFFReadEncodedStrip)                    \
    X(TIFFComputeStrip)                        \
    X(TIFFReadTile)                            \
    X(TIFFRGBAImageBegin)                      \
    X(TIFFRGBAImageGet)                        \
    X(TIFFRGBAImageEnd)

// A pointer to each of those functions, with the type that the header gives it.
#define DECLARE(name) __typeof__(name) *name;
typedef struct { TIFF_FUNCTIONS(DECLARE) } tiff_library;
extern tiff_library libtiff;

/// A file in memory, as libtiff reads it.
typedef struct {
    const uint8_t *bytes;
    size_t count;
    uint64_t position;
    bool met_end_of_file;
    /// With the words of libtiff's first error.
    codec_result result;
    TIFF *tiff;
} tiff_file;

/// Fills in `tiff`, unless it returns a failure.
codec_status codec_tiff_open(tiff_file *file);
/// For when libtiff has reported an error.
codec_status codec_tiff_failure(const tiff_file *file);

/// Sends the wanted rows, a strip or a line of tiles at a time. It has to be one of those that `is_deep`.
codec_status codec_tiff_send_deep_rows(tiff_file *file, const codec_header *header, const codec_wanted *wanted,
                                       const codec_sink *sink);

/// The size of what is packed together: a tile, or a strip as wide as the picture.
typedef struct {
    uint32_t width, height;
} tiff_block;

tiff_block codec_tiff_block(TIFF *tiff, const codec_header *header);
/// The value of a tag of 16 bits, or its default, or 0.
uint16_t codec_tiff_short(TIFF *tiff, uint32_t tag);
