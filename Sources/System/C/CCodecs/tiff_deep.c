// TIFFs of 16 or 32 bits a sample, or of floats, as depth maps and scientific cameras have them.
#include "CCodecs.h"

#include <limits.h>
#include <stdlib.h>

#include "tiff_file.h"

enum { CHANNELS = 4, ALPHA = 3 };

typedef struct {
    tiff_file *file;
    uint32_t width;
    tiff_block block;
    uint16_t bits, format;
    // Either a pixel's samples lie together, or each has a plane of its own.
    uint16_t samples_in_block;
    bool has_planes;
    // The colours, and then alpha if there is one. Any further samples are left out.
    int colour_count, used_count;
    bool is_inverted, is_premultiplied;
    void *stored;
    float *band;
} reader;

static float sample_at(const reader *from, size_t index) {
    if (from->format == SAMPLEFORMAT_IEEEFP) {
        return from->bits == 32 ? ((float *)from->stored)[index] : (float)((double *)from->stored)[index];
    }
    if (from->format == SAMPLEFORMAT_INT) {
        if (from->bits == 16) return (float)((int16_t *)from->stored)[index] / INT16_MAX;
        return (float)((int32_t *)from->stored)[index] / (float)INT32_MAX;
    }
    if (from->bits == 16) return (float)((uint16_t *)from->stored)[index] / UINT16_MAX;
    return (float)((uint32_t *)from->stored)[index] / (float)UINT32_MAX;
}

static bool read_block(reader *from, uint32_t left, uint32_t top, uint16_t plane) {
    TIFF *tiff = from->file->tiff;
    if (libtiff.TIFFIsTiled(tiff)) return libtiff.TIFFReadTile(tiff, from->stored, left, top, 0, plane) >= 0;
    tmsize_t whole_strip = -1;
    return libtiff.TIFFReadEncodedStrip(tiff, libtiff.TIFFComputeStrip(tiff, top, plane), from->stored, whole_strip) >= 0;
}

static void copy_to_band(reader *from, int sample, uint32_t left, uint32_t row_count) {
    size_t column_count = from->width - left < from->block.width ? from->width - left : from->block.width;
    size_t place_in_pixel = from->has_planes ? 0 : (size_t)sample;
    int channel = sample < from->colour_count ? sample : ALPHA;
    for (size_t y = 0; y < row_count; y++) {
        for (size_t x = 0; x < column_count; x++) {
            size_t index = (y * from->block.width + x) * from->samples_in_block + place_in_pixel;
            from->band[(y * from->width + left + x) * CHANNELS + channel] = sample_at(from, index);
        }
    }
}

static void complete(float *pixel, const reader *from) {
    if (from->used_count == from->colour_count) pixel[ALPHA] = 1;
    if (from->is_inverted) pixel[0] = 1 - pixel[0];
    if (from->colour_count == 1) pixel[1] = pixel[2] = pixel[0];
    if (!from->is_premultiplied || pixel[ALPHA] <= 0) return;
    for (int channel = 0; channel < ALPHA; channel++) pixel[channel] /= pixel[ALPHA];
}

// Tiles that lie beside the wanted part are not read.
static codec_status read_band(reader *from, uint32_t top, uint32_t row_count, const codec_wanted *wanted,
                              const codec_sink *sink) {
    uint32_t first = (uint32_t)wanted->left / from->block.width * from->block.width;
    for (uint64_t left = first; left < (uint64_t)(wanted->left + wanted->width); left += from->block.width) {
        for (int sample = 0; sample < from->used_count; sample++) {
            if (!sink->keep_going(sink->context)) return CODEC_STOPPED;
            bool is_in_hand = sample > 0 && !from->has_planes;
            if (!is_in_hand && !read_block(from, (uint32_t)left, top, (uint16_t)sample)) {
                return codec_tiff_failure(from->file);
            }
            copy_to_band(from, sample, (uint32_t)left, row_count);
        }
    }
    return CODEC_DONE;
}

static codec_status send_bands(reader *from, uint32_t height, const codec_wanted *wanted, const codec_sink *sink) {
    uint32_t first = (uint32_t)wanted->top / from->block.height * from->block.height;
    if (!sink->skip_rows(sink->context, (int)first)) return CODEC_STOPPED;
    for (uint64_t top = first; top < height; top += from->block.height) {
        uint32_t count = height - top < from->block.height ? height - (uint32_t)top : from->block.height;
        codec_status status = read_band(from, (uint32_t)top, count, wanted, sink);
        if (status != CODEC_DONE) return status;
        for (size_t y = 0; y < count; y++) {
            float *row = from->band + y * from->width * CHANNELS;
            for (int x = wanted->left; x < wanted->left + wanted->width; x++) complete(row + (size_t)x * CHANNELS, from);
            if (!sink->deep_row(sink->context, row)) return CODEC_STOPPED;
        }
    }
    return CODEC_DONE;
}

static uint16_t meaning_of_first_extra_sample(TIFF *tiff) {
    uint16_t count = 0;
    uint16_t *meanings = NULL;
    libtiff.TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &count, &meanings);
    return count > 0 ? meanings[0] : EXTRASAMPLE_UNSPECIFIED;
}

codec_status codec_tiff_send_deep_rows(tiff_file *file, const codec_header *header, const codec_wanted *wanted,
                                       const codec_sink *sink) {
    TIFF *tiff = file->tiff;
    uint16_t samples = codec_tiff_short(tiff, TIFFTAG_SAMPLESPERPIXEL);
    uint16_t extra = meaning_of_first_extra_sample(tiff);
    reader from = {.file = file,
                   .width = (uint32_t)header->width,
                   .block = codec_tiff_block(tiff, header),
                   .bits = codec_tiff_short(tiff, TIFFTAG_BITSPERSAMPLE),
                   .format = codec_tiff_short(tiff, TIFFTAG_SAMPLEFORMAT),
                   .has_planes = codec_tiff_short(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE,
                   .colour_count = header->colours == CODEC_GREY ? 1 : 3,
                   .is_inverted = codec_tiff_short(tiff, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_MINISWHITE,
                   .is_premultiplied = extra == EXTRASAMPLE_ASSOCALPHA};
    bool has_alpha = samples > from.colour_count && extra != EXTRASAMPLE_UNSPECIFIED;
    from.used_count = from.colour_count + (has_alpha ? 1 : 0);
    from.samples_in_block = from.has_planes ? 1 : samples;

    size_t stored_pixel = (size_t)from.samples_in_block * from.bits / CHAR_BIT;
    size_t stored_size = (size_t)from.block.width * from.block.height * stored_pixel;
    // libtiff would write past the block if it reckoned otherwise, as it does for tiles with depth.
    bool is_tiled = libtiff.TIFFIsTiled(tiff);
    size_t its_size = is_tiled ? libtiff.TIFFTileSize(tiff) : libtiff.TIFFScanlineSize(tiff) * from.block.height;
    if (its_size != stored_size) return CODEC_DAMAGED;

    from.stored = calloc(1, stored_size);
    from.band = calloc((size_t)from.width * from.block.height, CHANNELS * sizeof(float));
    codec_status status = CODEC_OUT_OF_MEMORY;
    if (from.stored && from.band) status = send_bands(&from, (uint32_t)header->height, wanted, sink);
    free(from.stored);
    free(from.band);
    return status;
}
