#include "CCodecs.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "tiff_file.h"

enum { OPAQUE = 255, LIBTIFF_MESSAGE_SIZE = 1024 };

static int clamped(uint32_t length) { return length < INT_MAX ? (int)length : INT_MAX; }

// libtiff's own conversion takes no floats, and keeps eight bits of anything else.
static bool is_deep(TIFF *tiff) {
    uint16_t bits = codec_tiff_short(tiff, TIFFTAG_BITSPERSAMPLE);
    uint16_t meaning = codec_tiff_short(tiff, TIFFTAG_PHOTOMETRIC);
    bool is_float = codec_tiff_short(tiff, TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP;
    bool is_grey = meaning == PHOTOMETRIC_MINISBLACK || meaning == PHOTOMETRIC_MINISWHITE;
    bool is_rgb = meaning == PHOTOMETRIC_RGB && codec_tiff_short(tiff, TIFFTAG_SAMPLESPERPIXEL) >= 3;
    return (is_grey || is_rgb) && (bits == 32 || bits == (is_float ? 64 : 16));
}

// A band is a strip, or a line of tiles. Tiles may be far larger than their picture, or claim to be.
static size_t working_memory(TIFF *tiff, const codec_header *header) {
    tiff_block block = codec_tiff_block(tiff, header);
    double stored_pixel = codec_tiff_short(tiff, TIFFTAG_SAMPLESPERPIXEL) *
                          (double)codec_tiff_short(tiff, TIFFTAG_BITSPERSAMPLE) / CHAR_BIT;
    double band_pixel = CODEC_BYTES_PER_PIXEL * (header->is_deep ? sizeof(float) : 1);
    double memory = block.height * (block.width * stored_pixel + header->width * band_pixel);
    double beyond_any_machine = 1e15;
    return (size_t)(memory < beyond_any_machine ? memory : beyond_any_machine);
}

static codec_header read_header(TIFF *tiff) {
    uint32_t width = 0;
    uint32_t height = 0;
    libtiff.TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    libtiff.TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    uint16_t meaning = codec_tiff_short(tiff, TIFFTAG_PHOTOMETRIC);
    bool is_grey = meaning == PHOTOMETRIC_MINISBLACK || meaning == PHOTOMETRIC_MINISWHITE;
    codec_header header = {.width = clamped(width),
                           .height = clamped(height),
                           .colours = is_grey ? CODEC_GREY : CODEC_RGB,
                           .has_alpha = true,
                           .is_deep = is_deep(tiff),
                           .orientation = codec_tiff_short(tiff, TIFFTAG_ORIENTATION)};
    uint32_t profile_count = 0;
    libtiff.TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &profile_count, &header.profile);
    header.profile_count = profile_count;
    header.working_memory = working_memory(tiff, &header);
    return header;
}

// In place. libtiff packs a pixel into one number, and multiplies its colours by its alpha.
static void unpack(uint32_t *pixels, int count) {
    for (int x = 0; x < count; x++) {
        uint32_t packed = pixels[x];
        uint32_t colours[] = {TIFFGetR(packed), TIFFGetG(packed), TIFFGetB(packed)};
        uint32_t alpha = TIFFGetA(packed);
        uint8_t *pixel = (uint8_t *)&pixels[x];
        for (int channel = 0; channel < 3; channel++) {
            uint32_t colour = colours[channel];
            if (alpha > 0 && alpha < OPAQUE) colour = colour < alpha ? colour * OPAQUE / alpha : OPAQUE;
            pixel[channel] = (uint8_t)colour;
        }
        pixel[3] = (uint8_t)alpha;
    }
}

static codec_status send_bands(tiff_file *file, TIFFRGBAImage *image, uint32_t *band, uint32_t band_height,
                               const codec_wanted *wanted, const codec_sink *sink) {
    uint32_t first = (uint32_t)wanted->top / band_height * band_height;
    if (!sink->skip_rows(sink->context, (int)first)) return CODEC_STOPPED;
    for (uint64_t top = first; top < image->height; top += band_height) {
        uint32_t count = image->height - top < band_height ? image->height - (uint32_t)top : band_height;
        image->row_offset = (int)top;
        if (!libtiff.TIFFRGBAImageGet(image, band, image->width, count)) return codec_tiff_failure(file);
        for (size_t y = 0; y < count; y++) {
            uint32_t *row = band + y * image->width;
            unpack(row + wanted->left, wanted->width);
            if (!sink->row(sink->context, (const uint8_t *)row)) return CODEC_STOPPED;
        }
    }
    return CODEC_DONE;
}

static codec_status send_rows(tiff_file *file, const codec_header *header, const codec_wanted *wanted,
                              const codec_sink *sink) {
    TIFFRGBAImage image;
    char reason[LIBTIFF_MESSAGE_SIZE] = "";
    int stops_on_error = 1;
    if (!libtiff.TIFFRGBAImageBegin(&image, file->tiff, stops_on_error, reason)) {
        snprintf(file->result.message, sizeof file->result.message, "this kind of TIFF is not supported: %.150s",
                 reason);
        return CODEC_REFUSED;
    }
    // The rows stay as they are stored, since the sink turns them.
    image.req_orientation = image.orientation;
    uint32_t band_height = codec_tiff_block(file->tiff, header).height;
    uint32_t *band = calloc((size_t)image.width * band_height, sizeof *band);
    codec_status status = band ? send_bands(file, &image, band, band_height, wanted, sink) : CODEC_OUT_OF_MEMORY;
    free(band);
    libtiff.TIFFRGBAImageEnd(&image);
    return status;
}

static codec_status decode(tiff_file *file, const codec_sink *sink) {
    codec_header header = read_header(file->tiff);
    // Without the rest, libtiff would pass over the tags that it cannot reach.
    if (sink->is_partial && file->met_end_of_file) return CODEC_CUT_OFF;
    codec_wanted wanted;
    if (!sink->header(sink->context, &header, &wanted)) return CODEC_STOPPED;
    tiff_block block = codec_tiff_block(file->tiff, &header);
    if (block.width == 0 || block.height == 0) return CODEC_DAMAGED;
    if (!sink->begin_rows(sink->context, header.width, header.height, 1)) return CODEC_STOPPED;
    if (header.is_deep) return codec_tiff_send_deep_rows(file, &header, &wanted, sink);
    return send_rows(file, &header, &wanted, sink);
}

codec_result codec_decode_tiff(const uint8_t *bytes, size_t count, const codec_sink *sink) {
    tiff_file file = {.bytes = bytes, .count = count};
    file.result.status = codec_tiff_open(&file);
    if (!file.tiff) return file.result;
    file.result.status = decode(&file, sink);
    libtiff.TIFFClose(file.tiff);
    return file.result;
}
