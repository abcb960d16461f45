#include "CCodecs.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
// These two need stdio.h before them.
#include <jpeglib.h>
#include <jerror.h>

// Encoders write about ten. Each one costs a walk over the whole picture.
enum { PASS_LIMIT = 500 };

typedef struct {
    struct jpeg_error_mgr errors;  // First, so that libjpeg's pointer to it is a pointer to all of this.
    jmp_buf escape;
    codec_result result;
    const codec_sink *sink;
    bool met_end_of_file;
    JOCTET *profile;
} session;

static void leave(j_common_ptr jpeg, codec_status status) {
    session *current = (session *)jpeg->err;
    current->result.status = status;
    longjmp(current->escape, 1);
}

static void on_error(j_common_ptr jpeg) {
    session *current = (session *)jpeg->err;
    jpeg->err->format_message(jpeg, current->result.message);
    leave(jpeg, current->met_end_of_file ? CODEC_CUT_OFF : CODEC_DAMAGED);
}

// libjpeg only warns when data is missing, and paints the rest grey.
static void on_message(j_common_ptr jpeg, int level) {
    session *current = (session *)jpeg->err;
    int code = level < 0 ? jpeg->err->msg_code : 0;
    if (code == JWRN_JPEG_EOF) current->met_end_of_file = true;
    if (code == JWRN_HIT_MARKER) leave(jpeg, CODEC_CUT_OFF);
    if (code == JWRN_MUST_RESYNC) on_error(jpeg);
}

// A progressive picture is read whole before its first scanline, so this is the only place to stop it.
static void on_progress(j_common_ptr jpeg) {
    session *current = (session *)jpeg->err;
    if (!current->sink->keep_going(current->sink->context)) leave(jpeg, CODEC_STOPPED);
    if (((j_decompress_ptr)jpeg)->input_scan_number > PASS_LIMIT) {
        snprintf(current->result.message, sizeof current->result.message, "over the limit of %d passes", PASS_LIMIT);
        leave(jpeg, CODEC_DAMAGED);
    }
}

// A file that lacks only its end marker is whole. One that ends between two passes is not.
static bool lacks_passes(j_decompress_ptr jpeg) {
    if (!jpeg->progressive_mode) return jpeg_has_multiple_scans(jpeg) && jpeg->input_scan_number < jpeg->num_components;
    for (int component = 0; component < jpeg->num_components; component++) {
        for (int index = 0; index < DCTSIZE2; index++) {
            if (jpeg->coef_bits[component][index] != 0) return true;
        }
    }
    return false;
}

static codec_header read_header(j_decompress_ptr jpeg, session *current) {
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xFFFF);
    jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xFFFF);
    jpeg_read_header(jpeg, TRUE);
    codec_header header = {.width = (int)jpeg->image_width, .height = (int)jpeg->image_height};
    header.colours = jpeg->num_components == 4 ? CODEC_CMYK : jpeg->num_components == 1 ? CODEC_GREY : CODEC_RGB;
    for (int index = 0; jpeg_has_multiple_scans(jpeg) && index < jpeg->num_components; index++) {
        jpeg_component_info *component = &jpeg->comp_info[index];
        header.working_memory += (size_t)component->width_in_blocks * component->height_in_blocks * sizeof(JBLOCK);
    }
    unsigned profile_count = 0;
    jpeg_read_icc_profile(jpeg, &current->profile, &profile_count);
    header.profile = current->profile;
    header.profile_count = profile_count;
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker && !header.exif; marker = marker->next) {
        if (marker->data_length < 6 || memcmp(marker->data, "Exif\0", 5) != 0) continue;
        header.exif = marker->data;
        header.exif_count = marker->data_length;
    }
    return header;
}

static codec_status decode(j_decompress_ptr jpeg, session *current) {
    const codec_sink *sink = current->sink;
    codec_header header = read_header(jpeg, current);
    int width = 0, height = 0;
    if (!sink->header(sink->context, &header, &width, &height)) return CODEC_STOPPED;
    // Decoding at twice the size keeps a small picture sharp, and costs next to nothing.
    if (width <= 256 && height <= 256) width *= 2, height *= 2;
    unsigned shrink = 8;
    while (shrink > 1 && (header.width / (int)shrink < width || header.height / (int)shrink < height)) shrink /= 2;
    jpeg->scale_num = 1;
    jpeg->scale_denom = shrink;
    jpeg->do_block_smoothing = FALSE;
    jpeg->out_color_space = header.colours == CODEC_CMYK ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    if (current->met_end_of_file && lacks_passes(jpeg)) return CODEC_CUT_OFF;
    if (!sink->begin_rows(sink->context, header.width, header.height, (int)shrink)) return CODEC_STOPPED;
    JDIMENSION length = jpeg->output_width * 4;
    JSAMPARRAY row = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, length, 1);
    bool counts_ink = header.colours == CODEC_CMYK && !jpeg->saw_Adobe_marker;
    while (jpeg->output_scanline < jpeg->output_height) {
        jpeg_read_scanlines(jpeg, row, 1);
        for (JDIMENSION index = 0; counts_ink && index < length; index++) row[0][index] ^= 0xFF;
        if (!sink->row(sink->context, row[0])) return CODEC_STOPPED;
    }
    // The arithmetic decoder does not say when it runs out.
    return current->met_end_of_file && jpeg->arith_code ? CODEC_CUT_OFF : CODEC_DONE;
}

static void prepare(session *current) {
    jpeg_std_error(&current->errors);
    current->errors.error_exit = on_error;
    current->errors.emit_message = on_message;
}

// setjmp has a function to itself, since the locals of its caller are undefined after a jump.
static void decode_or_escape(j_decompress_ptr jpeg, session *current, const uint8_t *bytes, size_t count) {
    struct jpeg_progress_mgr progress = {.progress_monitor = on_progress};
    if (setjmp(current->escape)) return;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &progress;
    jpeg_mem_src(jpeg, bytes, count);
    current->result.status = decode(jpeg, current);
}

codec_result codec_decode_jpeg(const uint8_t *bytes, size_t count, const codec_sink *sink) {
    session current = {.sink = sink};
    prepare(&current);
    struct jpeg_decompress_struct jpeg = {.err = &current.errors};
    decode_or_escape(&jpeg, &current, bytes, count);
    jpeg_destroy_decompress(&jpeg);
    free(current.profile);
    return current.result;
}

static bool encode_or_escape(j_compress_ptr jpeg, FILE *output, const uint8_t *pixels, int width, int height,
                             int quality, bool progressive) {
    if (setjmp(((session *)jpeg->err)->escape)) return false;
    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, output);
    jpeg->image_width = (JDIMENSION)width;
    jpeg->image_height = (JDIMENSION)height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBA;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, quality, TRUE);
    if (progressive) jpeg_simple_progression(jpeg);
    jpeg_start_compress(jpeg, TRUE);
    while (jpeg->next_scanline < jpeg->image_height) {
        JSAMPROW row = (JSAMPROW)pixels + (size_t)jpeg->next_scanline * (size_t)width * 4;
        jpeg_write_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_compress(jpeg);
    return true;
}

uint8_t *codec_encode_jpeg(const uint8_t *pixels, int width, int height, int quality, bool progressive, size_t *count) {
    char *bytes = NULL;
    FILE *output = open_memstream(&bytes, count);
    if (!output) return NULL;
    session current = {0};
    prepare(&current);
    struct jpeg_compress_struct jpeg = {.err = &current.errors};
    bool is_encoded = encode_or_escape(&jpeg, output, pixels, width, height, quality, progressive);
    jpeg_destroy_compress(&jpeg);
    if (fclose(output) == 0 && is_encoded) return (uint8_t *)bytes;
    free(bytes);
    return NULL;
}
