#include "CCodecs.h"

#include <setjmp.h>
#include <stdio.h>
// This needs stdio.h before it.
#include <jpeglib.h>

enum { BUFFER_SIZE = 8192 };

typedef struct {
    struct jpeg_error_mgr errors;  // First, so that libjpeg's pointer to it is a pointer to all of this.
    jmp_buf escape;
    struct jpeg_destination_mgr destination;
    const codec_output *output;
    JOCTET buffer[BUFFER_SIZE];
} session;

static void on_error(j_common_ptr jpeg) {
    session *current = (session *)jpeg->err;
    longjmp(current->escape, 1);
}

// libjpeg would print it over the screen.
static void ignore_message(j_common_ptr jpeg, int level) {
    (void)jpeg;
    (void)level;
}

static void empty_buffer(j_compress_ptr jpeg) {
    session *current = (session *)jpeg->err;
    jpeg->dest->next_output_byte = current->buffer;
    jpeg->dest->free_in_buffer = BUFFER_SIZE;
}

static void pass_on(j_compress_ptr jpeg, size_t count) {
    session *current = (session *)jpeg->err;
    if (!current->output->write(current->output->context, current->buffer, count)) longjmp(current->escape, 1);
    empty_buffer(jpeg);
}

static boolean pass_on_full_buffer(j_compress_ptr jpeg) {
    pass_on(jpeg, BUFFER_SIZE);
    return TRUE;
}

static void pass_on_rest(j_compress_ptr jpeg) { pass_on(jpeg, BUFFER_SIZE - jpeg->dest->free_in_buffer); }

static bool encode_or_escape(j_compress_ptr jpeg, const uint8_t *pixels, int width, int height, int quality,
                             bool progressive) {
    session *current = (session *)jpeg->err;
    if (setjmp(current->escape)) return false;
    jpeg_create_compress(jpeg);
    jpeg->dest = &current->destination;
    jpeg->image_width = (JDIMENSION)width;
    jpeg->image_height = (JDIMENSION)height;
    jpeg->input_components = CODEC_BYTES_PER_PIXEL;
    jpeg->in_color_space = JCS_EXT_RGBA;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, quality, TRUE);
    if (progressive) jpeg_simple_progression(jpeg);

    jpeg_start_compress(jpeg, TRUE);
    size_t row_length = (size_t)width * CODEC_BYTES_PER_PIXEL;
    while (jpeg->next_scanline < jpeg->image_height) {
        JSAMPROW row = (JSAMPROW)pixels + (size_t)jpeg->next_scanline * row_length;
        jpeg_write_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_compress(jpeg);
    return true;
}

bool codec_encode_jpeg(const uint8_t *pixels, int width, int height, int quality, bool progressive,
                       const codec_output *output) {
    session current = {.output = output};
    current.destination.init_destination = empty_buffer;
    current.destination.empty_output_buffer = pass_on_full_buffer;
    current.destination.term_destination = pass_on_rest;
    jpeg_std_error(&current.errors);
    current.errors.error_exit = on_error;
    current.errors.emit_message = ignore_message;
    struct jpeg_compress_struct jpeg = {.err = &current.errors};
    bool is_encoded = encode_or_escape(&jpeg, pixels, width, height, quality, progressive);
    jpeg_destroy_compress(&jpeg);
    return is_encoded;
}
