#include "jpeg_partial.h"

// The grain that is left after the passes that encoders usually write. Early passes also lack low bits, so each is
// coarser than its coefficients alone would say.
enum { GRAIN_OF_AVERAGES = 10, GRAIN_OF_COARSE_DETAIL = 5, GRAIN_OF_ALL_DETAIL = 3, GRAIN_OF_WHOLE = 1 };

enum {
    // A block's first coefficient is its average, and the next two are its slopes across and down.
    COARSE_COEFFICIENTS = 3,
    // Among libjpeg's counts of each coefficient's missing bits.
    COEFFICIENT_ABSENT = -1,
};

static boolean suspend(j_decompress_ptr jpeg) {
    (void)jpeg;
    return FALSE;
}

static void skip_what_is_here(j_decompress_ptr jpeg, long count) {
    struct jpeg_source_mgr *source = jpeg->src;
    if (count <= 0) return;
    size_t skipped = (size_t)count < source->bytes_in_buffer ? (size_t)count : source->bytes_in_buffer;
    source->next_input_byte += skipped;
    source->bytes_in_buffer -= skipped;
}

void codec_jpeg_suspend_at_end(j_decompress_ptr jpeg) {
    jpeg->src->fill_input_buffer = suspend;
    jpeg->src->skip_input_data = skip_what_is_here;
}

static void read_all_passes(j_decompress_ptr jpeg) {
    int status = JPEG_REACHED_SOS;
    while (status != JPEG_SUSPENDED && status != JPEG_REACHED_EOI) {
        jpeg->progress->progress_monitor((j_common_ptr)jpeg);
        status = jpeg_consume_input(jpeg);
    }
}

// libjpeg gives a component its table when the first pass with that component begins.
static bool every_component_has_begun(j_decompress_ptr jpeg) {
    for (int index = 0; index < jpeg->num_components; index++) {
        if (!jpeg->comp_info[index].quant_table) return false;
    }
    return true;
}

// Whether the bytes end in a pass that brings new coefficients, rather than more bits of earlier ones.
static bool ends_amid_new_coefficients(j_decompress_ptr jpeg) {
    bool is_amid_pass = jpeg->input_iMCU_row < jpeg->total_iMCU_rows;
    bool refines = jpeg->progressive_mode && jpeg->Ah != 0;
    return is_amid_pass && !refines;
}

bool codec_jpeg_start_partial(j_decompress_ptr jpeg) {
    jpeg->buffered_image = jpeg_has_multiple_scans(jpeg);
    // This guesses at the detail that is missing, so that early passes look soft rather than tiled.
    jpeg->do_block_smoothing = TRUE;
    jpeg_start_decompress(jpeg);
    if (!jpeg->buffered_image) return true;

    read_all_passes(jpeg);
    // Without its colours a picture would be grey.
    if (!every_component_has_begun(jpeg)) return false;
    jpeg_start_output(jpeg, jpeg->input_scan_number);
    // The rows stop where the pass that is being shown does. That is right for a component's first pass, below which
    // there is nothing. Otherwise they should go on, so they are said to show a pass that is long over.
    bool is_first_of_component = !jpeg->progressive_mode || jpeg->Ss == 0;
    if (!(ends_amid_new_coefficients(jpeg) && is_first_of_component)) jpeg->output_scan_number = 0;
    return true;
}

// The eye judges sharpness by brightness, which is the first component.
static int complete_coefficients_of_brightness(j_decompress_ptr jpeg) {
    int count = 0;
    while (count < DCTSIZE2 && jpeg->coef_bits[0][count] != COEFFICIENT_ABSENT) count++;
    // libjpeg counts a pass from when it begins.
    bool is_still_arriving = ends_amid_new_coefficients(jpeg) && jpeg->cur_comp_info[0]->component_index == 0;
    if (is_still_arriving && jpeg->Ss < count) return jpeg->Ss;
    return count;
}

int codec_jpeg_grain(j_decompress_ptr jpeg) {
    if (!jpeg->progressive_mode) return GRAIN_OF_WHOLE;
    int count = complete_coefficients_of_brightness(jpeg);
    if (count < COARSE_COEFFICIENTS) return GRAIN_OF_AVERAGES;
    if (count < DCTSIZE2) return GRAIN_OF_COARSE_DETAIL;
    bool lacks_several_bits = jpeg->coef_bits[0][DCTSIZE2 - 1] > 1;
    return lacks_several_bits ? GRAIN_OF_ALL_DETAIL : GRAIN_OF_WHOLE;
}
