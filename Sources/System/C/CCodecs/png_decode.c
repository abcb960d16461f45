#include "CCodecs.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "png_tags.h"

// libpng takes as much of this as a sample holds.
enum { OPAQUE = 0xFFFF, DEEP_BITS = 16 };

// libpng reads pixels a buffer at a time, and shows nothing of one that it cannot fill. Its own holds 8 KB.
enum { PARTIAL_BUFFER_SIZE = 256 };

// By how many passes of an interlaced picture are complete. A pass picks pixels where a thumbnail averages them, so
// in a photo it is as far from the truth as a thumbnail with a much coarser grid.
static const int GRAIN_AFTER_PASSES[PNG_INTERLACE_ADAM7_PASSES + 1] = {32, 32, 28, 20, 12, 5, 3, 1};

typedef struct {
    const uint8_t *bytes;
    size_t remaining;
    codec_result result;
    uint8_t *rows;
    // Null unless the sink gets deep rows.
    float *deep_row;
    size_t samples_in_row;
    bool lacked_memory;
    // How far `read_passes_so_far` has got.
    int complete_passes;
    int rows_of_next_pass;
} session;

// libpng has no code for running out of memory, only words, so its allocations are watched.
static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    session *current = png_get_mem_ptr(png);
    void *memory = malloc(size);
    if (!memory) current->lacked_memory = true;
    return memory;
}

static void on_error(png_structp png, png_const_charp message) {
    session *current = png_get_error_ptr(png);
    if (current->result.status == CODEC_DONE) {
        current->result.status = current->lacked_memory ? CODEC_OUT_OF_MEMORY : CODEC_DAMAGED;
    }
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

static codec_header read_header(png_structp png, png_infop info, session *current) {
    codec_header header = {0};
    const uint8_t *file = current->bytes;
    size_t count = current->remaining;
    png_set_read_fn(png, current, read_bytes);
    // The sink has limits of its own, and can name them.
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    header.width = (int)png_get_image_width(png, info);
    header.height = (int)png_get_image_height(png, info);
    int type = png_get_color_type(png, info);
    header.colours = (type & PNG_COLOR_MASK_COLOR) ? CODEC_RGB : CODEC_GREY;
    header.has_alpha = (type & PNG_COLOR_MASK_ALPHA) || png_get_valid(png, info, PNG_INFO_tRNS);
    header.is_deep = png_get_bit_depth(png, info) == DEEP_BITS;
    codec_png_read_tags(png, info, file, count, &header);
    return header;
}

static void ask_for_rgba(png_structp png, bool is_deep) {
    png_set_expand(png);
    if (!is_deep) png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, OPAQUE, PNG_FILLER_AFTER);
}

static bool send_row(const uint8_t *row, session *current, const codec_sink *sink) {
    if (!current->deep_row) return sink->row(sink->context, row);
    for (size_t index = 0; index < current->samples_in_row; index++) {
        current->deep_row[index] = (float)png_get_uint_16(row + index * sizeof(uint16_t)) / UINT16_MAX;
    }
    return sink->deep_row(sink->context, current->deep_row);
}

// A row is whole only in the last pass.
static codec_status send_rows(png_structp png, session *current, size_t stride, int height, int passes,
                              const codec_sink *sink) {
    for (int pass = 1; pass <= passes; pass++) {
        for (int y = 0; y < height; y++) {
            uint8_t *row = current->rows + stride * (size_t)y;
            png_read_row(png, row, NULL);
            if (pass < passes) {
                if (!sink->keep_going(sink->context)) return CODEC_STOPPED;
            } else {
                if (!send_row(row, current, sink)) return CODEC_STOPPED;
            }
        }
    }
    return CODEC_DONE;
}

// As libpng's "display rows", in which each pixel also covers those that later passes will bring.
static codec_status read_passes_so_far(png_structp png, session *current, size_t stride, int height,
                                       const codec_sink *sink) {
    // The end of the bytes jumps back to here, so that the rows can still be sent.
    if (setjmp(png_jmpbuf(png))) return current->result.status;
    while (current->complete_passes < PNG_INTERLACE_ADAM7_PASSES) {
        if (!sink->keep_going(sink->context)) return CODEC_STOPPED;
        png_read_row(png, NULL, current->rows + stride * (size_t)current->rows_of_next_pass);
        current->rows_of_next_pass++;
        if (current->rows_of_next_pass == height) {
            current->rows_of_next_pass = 0;
            current->complete_passes++;
        }
    }
    return CODEC_DONE;
}

static codec_status send_passes_so_far(png_structp png, session *current, size_t stride, int height,
                                       const codec_sink *sink) {
    codec_status status = read_passes_so_far(png, current, stride, height, sink);
    if (status != CODEC_DONE && status != CODEC_CUT_OFF) return status;
    if (!sink->grain(sink->context, GRAIN_AFTER_PASSES[current->complete_passes])) return CODEC_STOPPED;
    int row_count = current->complete_passes > 0 ? height : current->rows_of_next_pass;
    for (int y = 0; y < row_count; y++) {
        if (!sink->row(sink->context, current->rows + stride * (size_t)y)) return CODEC_STOPPED;
    }
    return status;
}

static codec_status decode(png_structp png, png_infop info, session *current, const codec_sink *sink) {
    codec_header header = read_header(png, info, current);
    bool is_deep = header.is_deep && sink->wants_deep_rows;
    ask_for_rgba(png, is_deep);
    if (sink->is_partial) png_set_compression_buffer_size(png, PARTIAL_BUFFER_SIZE);
    int passes = png_set_interlace_handling(png);
    current->samples_in_row = (size_t)header.width * CODEC_BYTES_PER_PIXEL;
    size_t row_length = current->samples_in_row * (is_deep ? sizeof(uint16_t) : 1);
    // Each pass of an interlaced picture fills in rows all over it; otherwise every row can use the same memory.
    size_t stride = passes > 1 ? row_length : 0;
    header.working_memory = row_length + stride * (size_t)header.height;

    // libpng cannot scale as it decodes, so the answer goes unused.
    codec_wanted wanted;
    if (!sink->header(sink->context, &header, &wanted)) return CODEC_STOPPED;
    if (!sink->begin_rows(sink->context, header.width, header.height, 1)) return CODEC_STOPPED;

    png_read_update_info(png, info);
    current->rows = calloc(1, header.working_memory);
    if (!current->rows) return CODEC_OUT_OF_MEMORY;
    if (is_deep) current->deep_row = calloc(current->samples_in_row, sizeof(float));
    if (is_deep && !current->deep_row) return CODEC_OUT_OF_MEMORY;
    if (sink->is_partial && passes > 1) return send_passes_so_far(png, current, stride, header.height, sink);
    return send_rows(png, current, stride, header.height, passes, sink);
}

static void decode_or_escape(png_structp png, png_infop info, session *current, const codec_sink *sink) {
    if (setjmp(png_jmpbuf(png))) return;
    current->result.status = decode(png, info, current, sink);
}

codec_result codec_decode_png(const uint8_t *bytes, size_t count, const codec_sink *sink) {
    session current = {.bytes = bytes, .remaining = count};
    png_structp png =
        png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &current, on_error, ignore_warning, &current, allocate, NULL);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (info) {
        decode_or_escape(png, info, &current, sink);
    } else {
        current.result.status = CODEC_OUT_OF_MEMORY;
    }
    png_destroy_read_struct(&png, &info, NULL);
    free(current.rows);
    free(current.deep_row);
    return current.result;
}
