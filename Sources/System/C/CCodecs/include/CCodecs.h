// libjpeg and libpng report errors with longjmp, which must never cross Swift code. So every call into them is here.
// libheif and libtiff are here because only C can load a library by the types in its header.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    CODEC_BYTES_PER_PIXEL = 4,
    /// libjpeg neither reads nor writes more.
    CODEC_LONGEST_JPEG_SIDE = 65500,
};

typedef enum { CODEC_RGB, CODEC_GREY, CODEC_CMYK } codec_colours;

/// What a file without a profile says of its colours. Whatever it leaves unsaid is 0.
typedef struct {
    /// As ITU-T H.273 numbers them.
    int primaries, transfer;
    /// The power that turns a sample into light.
    double gamma;
    /// x and y of white, red, green and blue.
    double chromaticities[8];
} codec_colour_tags;

typedef struct {
    int width, height;
    codec_colours colours;
    bool has_alpha;
    /// Whether a sample has more than eight bits, and the decoder could give them all.
    bool is_deep;
    /// What the decoder will allocate, in bytes.
    size_t working_memory;
    /// How much of that is free again by the time the rows come.
    size_t memory_freed_before_rows;
    const uint8_t *profile;
    size_t profile_count;
    codec_colour_tags colour_tags;
    const uint8_t *exif;
    size_t exif_count;
    /// As EXIF numbers it, for a file that says so outside an EXIF block. Otherwise 0.
    int orientation;
} codec_header;

/// The part of the picture that is wanted, and the size that it is wanted at. A decoder may give more than that.
typedef struct {
    int left, top, width, height;
    int scaled_width, scaled_height;
} codec_wanted;

/// Takes a picture as it is decoded. A callback returns false to stop the decode.
typedef struct {
    void *context;
    /// The bytes are only the start of a file. The sink is then given the rows that they hold, and none beyond.
    bool is_partial;
    bool wants_deep_rows;
    bool (*header)(void *context, const codec_header *header, codec_wanted *wanted);
    /// Each pixel of the rows stands for `step` by `step` of a picture of this size.
    bool (*begin_rows)(void *context, int width, int height, int step);
    /// Four bytes a pixel: RGBA, or CMYK with 255 for no ink.
    bool (*row)(void *context, const uint8_t *pixels);
    /// In place of `row`: RGBA in which 0 is black and 1 is white, though a sample may lie outside those.
    bool (*deep_row)(void *context, const float *samples);
    /// In place of rows that lie above the wanted part.
    bool (*skip_rows)(void *context, int count);
    bool (*keep_going)(void *context);
    /// Some passes are missing, so the rows are only as good as the picture with its sides divided by this.
    bool (*grain)(void *context, int divisor);
} codec_sink;

typedef enum {
    CODEC_DONE,
    CODEC_STOPPED,
    CODEC_CUT_OFF,
    CODEC_DAMAGED,
    /// The file may be sound, but is over a limit or of a kind that the library lacks. The message says which.
    CODEC_REFUSED,
    CODEC_OUT_OF_MEMORY,
    CODEC_LACKS_LIBRARY,
    CODEC_LACKS_PLUGIN,
} codec_status;

typedef struct {
    codec_status status;
    char message[200];
} codec_result;

codec_result codec_decode_jpeg(const uint8_t *bytes, size_t count, const codec_sink *sink);
codec_result codec_decode_png(const uint8_t *bytes, size_t count, const codec_sink *sink);
codec_result codec_decode_heif(const uint8_t *bytes, size_t count, const codec_sink *sink);
codec_result codec_decode_tiff(const uint8_t *bytes, size_t count, const codec_sink *sink);

/// Takes a file as it is encoded. The callback returns false to stop the encoder.
typedef struct {
    void *context;
    bool (*write)(void *context, const void *bytes, size_t count);
} codec_output;

/// These take RGBA, and return whether the whole file was written.
bool codec_encode_jpeg(const uint8_t *pixels, int width, int height, int quality, bool progressive,
                       const codec_output *output);
bool codec_encode_png(const uint8_t *pixels, int width, int height, bool quickly, const codec_output *output);
