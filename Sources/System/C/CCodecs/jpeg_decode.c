#include "CCodecs.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
// These two need stdio.h before them.
#include <jpeglib.h>
#include <jerror.h>

#include "jpeg_partial.h"

enum {
    // Encoders write about ten. Each one costs a walk over the whole picture.
    PASS_LIMIT = 500,
    // Up to this size, decoding at twice the size keeps a picture sharp, and costs next to nothing.
    SMALL_SIDE = 256,
    // One pixel for each block is the least that libjpeg makes.
    LARGEST_SHRINK = DCTSIZE,
    // Colour is smoothed across pixels, so those at the edge of a crop need their neighbours.
    CROP_MARGIN = 2,
    // A skip cannot be interrupted. This many rows take a few milliseconds.
    ROWS_PER_SKIP = 128,
    EXIF_MARKER = JPEG_APP0 + 1,
    PROFILE_MARKER = JPEG_APP0 + 2,
    LONGEST_SEGMENT = 0xFFFF,
    // "Exif" and two zeros.
    EXIF_PREFIX_LENGTH = 6,
};

_Static_assert(CODEC_LONGEST_JPEG_SIDE == JPEG_MAX_DIMENSION, "the messages name this limit");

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

static void refuse(j_common_ptr jpeg, const char *reason) {
    session *current = (session *)jpeg->err;
    snprintf(current->result.message, sizeof current->result.message, "%s", reason);
    leave(jpeg, CODEC_REFUSED);
}

static void on_error(j_common_ptr jpeg) {
    session *current = (session *)jpeg->err;
    jpeg->err->format_message(jpeg, current->result.message);
    int code = jpeg->err->msg_code;
    if (code == JERR_OUT_OF_MEMORY || code == JERR_NO_BACKING_STORE) leave(jpeg, CODEC_OUT_OF_MEMORY);
    // The arithmetic decoder cannot suspend.
    if (current->met_end_of_file || code == JERR_CANT_SUSPEND) leave(jpeg, CODEC_CUT_OFF);
    if (code == JERR_IMAGE_TOO_BIG) refuse(jpeg, "over the limit of 65,500 pixels a side for a JPEG");
    leave(jpeg, CODEC_DAMAGED);
}

// libjpeg only warns when data is missing, and paints the rest grey.
static void on_message(j_common_ptr jpeg, int level) {
    session *current = (session *)jpeg->err;
    bool is_warning = level < 0;
    if (!is_warning) return;
    int code = jpeg->err->msg_code;
    if (code == JWRN_JPEG_EOF) current->met_end_of_file = true;
    if (code == JWRN_HIT_MARKER) leave(jpeg, CODEC_CUT_OFF);
    if (code == JWRN_MUST_RESYNC) on_error(jpeg);
}

// A progressive picture is read whole before its first scanline, so this is the only place to stop it.
static void on_progress(j_common_ptr jpeg) {
    session *current = (session *)jpeg->err;
    if (!current->sink->keep_going(current->sink->context)) leave(jpeg, CODEC_STOPPED);
    if (((j_decompress_ptr)jpeg)->input_scan_number > PASS_LIMIT) {
        snprintf(current->result.message, sizeof current->result.message, "over the limit of %d passes for a JPEG",
                 PASS_LIMIT);
        leave(jpeg, CODEC_REFUSED);
    }
}

// A file that lacks only its end marker is whole. One that ends between two passes is not.
static bool lacks_passes(j_decompress_ptr jpeg) {
    if (!jpeg->progressive_mode) {
        return jpeg_has_multiple_scans(jpeg) && jpeg->input_scan_number < jpeg->num_components;
    }
    for (int component = 0; component < jpeg->num_components; component++) {
        for (int index = 0; index < DCTSIZE2; index++) {
            if (jpeg->coef_bits[component][index] != 0) return true;
        }
    }
    return false;
}

static codec_colours colours_of(j_decompress_ptr jpeg) {
    switch (jpeg->num_components) {
        case 1: return CODEC_GREY;
        case 4: return CODEC_CMYK;
        default: return CODEC_RGB;
    }
}

// With more than one pass, libjpeg keeps every block until the last.
static size_t working_memory(j_decompress_ptr jpeg) {
    if (!jpeg_has_multiple_scans(jpeg)) return 0;
    size_t blocks = 0;
    for (int index = 0; index < jpeg->num_components; index++) {
        jpeg_component_info *component = &jpeg->comp_info[index];
        blocks += (size_t)component->width_in_blocks * component->height_in_blocks;
    }
    return blocks * sizeof(JBLOCK);
}

static void find_exif(j_decompress_ptr jpeg, codec_header *header) {
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        if (marker->data_length < EXIF_PREFIX_LENGTH) continue;
        if (memcmp(marker->data, "Exif", sizeof "Exif") != 0) continue;
        header->exif = marker->data;
        header->exif_count = marker->data_length;
        return;
    }
}

static codec_header read_header(j_decompress_ptr jpeg, session *current) {
    jpeg_save_markers(jpeg, EXIF_MARKER, LONGEST_SEGMENT);
    jpeg_save_markers(jpeg, PROFILE_MARKER, LONGEST_SEGMENT);
    if (jpeg_read_header(jpeg, TRUE) == JPEG_SUSPENDED) leave((j_common_ptr)jpeg, CODEC_CUT_OFF);
    codec_header header = {.width = (int)jpeg->image_width,
                           .height = (int)jpeg->image_height,
                           .colours = colours_of(jpeg),
                           .working_memory = working_memory(jpeg)};
    unsigned profile_count = 0;
    jpeg_read_icc_profile(jpeg, &current->profile, &profile_count);
    header.profile = current->profile;
    header.profile_count = profile_count;
    find_exif(jpeg, &header);
    return header;
}

// The most that libjpeg can divide the sides by, and still give the size that is wanted.
static int choose_shrink(const codec_wanted *wanted) {
    int wanted_width = wanted->scaled_width;
    int wanted_height = wanted->scaled_height;
    if (wanted_width <= SMALL_SIDE && wanted_height <= SMALL_SIDE) {
        wanted_width *= 2;
        wanted_height *= 2;
    }
    for (int shrink = LARGEST_SHRINK; shrink > 1; shrink /= 2) {
        if (wanted->width / shrink >= wanted_width && wanted->height / shrink >= wanted_height) return shrink;
    }
    return 1;
}

static void invert(JSAMPROW row, JDIMENSION length) {
    for (JDIMENSION index = 0; index < length; index++) row[index] = MAXJSAMPLE - row[index];
}

// From now on libjpeg leaves out most of the columns that are not wanted. Returns the first that it still makes.
static JDIMENSION crop_columns(j_decompress_ptr jpeg, const codec_wanted *wanted, int shrink) {
    int left = wanted->left / shrink - CROP_MARGIN;
    int right = (wanted->left + wanted->width) / shrink + 1 + CROP_MARGIN;
    JDIMENSION first = left > 0 ? (JDIMENSION)left : 0;
    JDIMENSION end = (JDIMENSION)right < jpeg->output_width ? (JDIMENSION)right : jpeg->output_width;
    JDIMENSION count = end - first;
    if (count < jpeg->output_width) jpeg_crop_scanline(jpeg, &first, &count);
    return first;
}

// This and the next return false if the sink stopped them.
static bool skip_rows(j_decompress_ptr jpeg, const codec_sink *sink, int count) {
    for (int left = count; left > 0; left -= ROWS_PER_SKIP) {
        int next = left < ROWS_PER_SKIP ? left : ROWS_PER_SKIP;
        jpeg_skip_scanlines(jpeg, (JDIMENSION)next);
        if (!sink->skip_rows(sink->context, next)) return false;
    }
    return true;
}

static bool send_rows(j_decompress_ptr jpeg, const codec_sink *sink, const codec_wanted *wanted, int shrink) {
    JDIMENSION length = jpeg->output_width * CODEC_BYTES_PER_PIXEL;
    JSAMPARRAY rows = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, length + CODEC_BYTES_PER_PIXEL, 1);
    // libjpeg-turbo writes an aligned row past the processor's cache, and the sink would wait to get it back.
    JSAMPROW whole_row = rows[0] + CODEC_BYTES_PER_PIXEL;
    rows[0] = whole_row + crop_columns(jpeg, wanted, shrink) * CODEC_BYTES_PER_PIXEL;
    if (!skip_rows(jpeg, sink, wanted->top / shrink)) return false;
    // Adobe's files have 255 for no ink, as the sink wants it. Others have 0.
    bool counts_ink = jpeg->out_color_space == JCS_CMYK && !jpeg->saw_Adobe_marker;
    while (jpeg->output_scanline < jpeg->output_height) {
        bool is_suspended = jpeg_read_scanlines(jpeg, rows, 1) == 0;
        if (is_suspended) leave((j_common_ptr)jpeg, CODEC_CUT_OFF);
        if (counts_ink) invert(rows[0], jpeg->output_width * CODEC_BYTES_PER_PIXEL);
        if (!sink->row(sink->context, whole_row)) return false;
    }
    return true;
}

static codec_status decode(j_decompress_ptr jpeg, session *current) {
    const codec_sink *sink = current->sink;
    codec_header header = read_header(jpeg, current);
    codec_wanted wanted;
    if (!sink->header(sink->context, &header, &wanted)) return CODEC_STOPPED;

    int shrink = choose_shrink(&wanted);
    jpeg->scale_num = 1;
    jpeg->scale_denom = (unsigned)shrink;
    jpeg->out_color_space = header.colours == CODEC_CMYK ? JCS_CMYK : JCS_EXT_RGBA;
    if (sink->is_partial) {
        if (!codec_jpeg_start_partial(jpeg)) return CODEC_CUT_OFF;
        if (!sink->grain(sink->context, codec_jpeg_grain(jpeg))) return CODEC_STOPPED;
    } else {
        jpeg->do_block_smoothing = FALSE;
        jpeg_start_decompress(jpeg);
        if (current->met_end_of_file && lacks_passes(jpeg)) return CODEC_CUT_OFF;
    }

    if (!sink->begin_rows(sink->context, header.width, header.height, shrink)) return CODEC_STOPPED;
    if (!send_rows(jpeg, sink, &wanted, shrink)) return CODEC_STOPPED;
    // The arithmetic decoder does not say when it runs out.
    if (current->met_end_of_file && jpeg->arith_code) return CODEC_CUT_OFF;
    return CODEC_DONE;
}

// setjmp has a function to itself, since the locals of its caller are undefined after a jump.
static void decode_or_escape(j_decompress_ptr jpeg, session *current, const uint8_t *bytes, size_t count) {
    struct jpeg_progress_mgr progress = {.progress_monitor = on_progress};
    if (setjmp(current->escape)) return;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &progress;
    jpeg_mem_src(jpeg, bytes, count);
    if (current->sink->is_partial) codec_jpeg_suspend_at_end(jpeg);
    current->result.status = decode(jpeg, current);
}

codec_result codec_decode_jpeg(const uint8_t *bytes, size_t count, const codec_sink *sink) {
    session current = {.sink = sink};
    jpeg_std_error(&current.errors);
    current.errors.error_exit = on_error;
    current.errors.emit_message = on_message;
    struct jpeg_decompress_struct jpeg = {.err = &current.errors};
    decode_or_escape(&jpeg, &current, bytes, count);
    jpeg_destroy_decompress(&jpeg);
    free(current.profile);
    return current.result;
}
