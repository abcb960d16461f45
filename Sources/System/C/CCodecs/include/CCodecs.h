// libjpeg and libpng report errors with longjmp, which must never cross Swift code. So every call into them is here.
// libheif is here because only C can load a library by the types in its header.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    CODEC_BYTES_PER_PIXEL = 4,
    /// libjpeg neither reads nor writes more.
    CODEC_LONGEST_JPEG_SIDE = 65500,
};

typedef enum { CODEC_RGB, CODEC_GREY, CODEC_CMYK } codec_colours;

typedef struct {
    int width, height;
    codec_colours colours;
    bool has_alpha;
    /// What the decoder will allocate, in bytes.
    size_t working_memory;
    /// How much of that is free again by the time the rows come.
    size_t memory_freed_before_rows;
    const uint8_t *profile;
    size_t profile_count;
    const uint8_t *exif;
    size_t exif_count;
} codec_header;

/// Takes a picture as it is decoded. A callback returns false to stop the decode.
typedef struct {
    void *context;
    /// The bytes are only the start of a file. The sink is then given the rows that they hold, and none beyond.
    bool is_partial;
    /// Answers with the size that is wanted. The rows may be larger than that.
    bool (*header)(void *context, const codec_header *header, int *width, int *height);
    /// Each pixel of the rows stands for `step` by `step` of a picture of this size.
    bool (*begin_rows)(void *context, int width, int height, int step);
    /// Four bytes a pixel: RGBA, or CMYK with 255 for no ink.
    bool (*row)(void *context, const uint8_t *pixels);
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
    CODEC_UNAVAILABLE,
} codec_status;

typedef struct {
    codec_status status;
    char message[200];
} codec_result;

codec_result codec_decode_jpeg(const uint8_t *bytes, size_t count, const codec_sink *sink);
codec_result codec_decode_png(const uint8_t *bytes, size_t count, const codec_sink *sink);
codec_result codec_decode_heif(const uint8_t *bytes, size_t count, const codec_sink *sink);

/// Takes a file as it is encoded. The callback returns false to stop the encoder.
typedef struct {
    void *context;
    bool (*write)(void *context, const void *bytes, size_t count);
} codec_output;

/// These take RGBA, and return whether the whole file was written.
bool codec_encode_jpeg(const uint8_t *pixels, int width, int height, int quality, bool progressive,
                       const codec_output *output);
bool codec_encode_png(const uint8_t *pixels, int width, int height, bool quickly, const codec_output *output);
