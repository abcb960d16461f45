#include "CCodecs.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const uint8_t *bytes;
    size_t remaining;
    codec_result result;
    uint8_t *rows;
} session;

static void on_error(png_structp png, png_const_charp message) {
    session *current = png_get_error_ptr(png);
    if (current->result.status == CODEC_DONE) current->result.status = CODEC_DAMAGED;
    snprintf(current->result.message, sizeof current->result.message, "%s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep into, size_t count) {
    session *current = png_get_io_ptr(png);
    if (count > current->remaining) {
        current->result.status = CODEC_CUT_OFF;
        png_error(png, "cut off");
    }
    memcpy(into, current->bytes, count);
    current->bytes += count;
    current->remaining -= count;
}

// Found by hand, because the chunk may follow the pixels, and libpng would only see it when they are all decoded.
static void find_exif(const uint8_t *bytes, size_t count, codec_header *header) {
    for (size_t at = 8; at + 12 <= count;) {
        size_t length = png_get_uint_32(bytes + at);
        if (length > count - at - 12) return;
        if (memcmp(bytes + at + 4, "eXIf", 4) == 0) {
            header->exif = bytes + at + 8;
            header->exif_count = length;
        }
        at += length + 12;
    }
}

static codec_status decode(png_structp png, png_infop info, session *current, const codec_sink *sink) {
    codec_header header = {0};
    find_exif(current->bytes, current->remaining, &header);
    png_set_read_fn(png, current, read_bytes);
    png_read_info(png, info);
    header.width = (int)png_get_image_width(png, info);
    header.height = (int)png_get_image_height(png, info);
    int type = png_get_color_type(png, info);
    header.colours = type & PNG_COLOR_MASK_COLOR ? CODEC_RGB : CODEC_GREY;
    header.has_alpha = (type & PNG_COLOR_MASK_ALPHA) || png_get_valid(png, info, PNG_INFO_tRNS);
    png_charp name = NULL;
    png_bytep profile = NULL;
    png_uint_32 profile_count = 0;
    int compression = 0;
    png_get_iCCP(png, info, &name, &compression, &profile, &profile_count);
    header.profile = profile;
    header.profile_count = profile_count;

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    size_t length = (size_t)header.width * 4;
    // Each pass of an interlaced picture fills in rows all over it; otherwise one row at a time is enough.
    size_t stride = passes > 1 ? length : 0;
    header.working_memory = length + stride * (size_t)header.height;
    int width = 0, height = 0;
    if (!sink->header(sink->context, &header, &width, &height)) return CODEC_STOPPED;
    if (!sink->begin_rows(sink->context, header.width, header.height, 1)) return CODEC_STOPPED;
    png_read_update_info(png, info);
    current->rows = calloc(1, header.working_memory);
    if (!current->rows) png_error(png, "out of memory");
    for (int pass = 1; pass <= passes; pass++) {
        for (int y = 0; y < header.height; y++) {
            uint8_t *row = current->rows + stride * (size_t)y;
            png_read_row(png, row, NULL);
            if (!(pass == passes ? sink->row(sink->context, row) : sink->keep_going(sink->context))) return CODEC_STOPPED;
        }
    }
    return CODEC_DONE;
}

static void decode_or_escape(png_structp png, png_infop info, session *current, const codec_sink *sink) {
    if (setjmp(png_jmpbuf(png))) return;
    current->result.status = decode(png, info, current, sink);
}

codec_result codec_decode_png(const uint8_t *bytes, size_t count, const codec_sink *sink) {
    session current = {.bytes = bytes, .remaining = count};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &current, on_error, ignore_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (info) {
        decode_or_escape(png, info, &current, sink);
    } else {
        current.result = (codec_result){CODEC_DAMAGED, "out of memory"};
    }
    png_destroy_read_struct(&png, &info, NULL);
    free(current.rows);
    return current.result;
}

uint8_t *codec_encode_png(const uint8_t *pixels, int width, int height, bool quickly, size_t *count) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGBA,
                       .flags = quickly ? PNG_IMAGE_FLAG_FAST : 0};
    char *bytes = NULL;
    FILE *output = open_memstream(&bytes, count);
    if (!output) return NULL;
    bool is_encoded = png_image_write_to_stdio(&image, output, 0, pixels, 0, NULL);
    if (fclose(output) == 0 && is_encoded) return (uint8_t *)bytes;
    free(bytes);
    return NULL;
}
