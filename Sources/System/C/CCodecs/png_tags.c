#include "CCodecs.h"

#include <string.h>

#include "png_tags.h"

// After its signature a file is all chunks: a length, a type, that many bytes of data, and a checksum.
enum { SIGNATURE_LENGTH = 8, TYPE_OFFSET = 4, TYPE_LENGTH = 4, DATA_OFFSET = 8, CHUNK_OVERHEAD = 12 };

// The primaries, the transfer, and two bytes that concern only video.
enum { CODE_POINTS_LENGTH = 4 };

// Found by hand. libpng would see EXIF after the pixels only when they are all decoded, and few versions know cICP.
static void find_chunks(const uint8_t *bytes, size_t count, codec_header *header) {
    size_t offset = SIGNATURE_LENGTH;
    while (offset + CHUNK_OVERHEAD <= count) {
        const uint8_t *chunk = bytes + offset;
        const uint8_t *data = chunk + DATA_OFFSET;
        size_t length = png_get_uint_32(chunk);
        if (length > count - offset - CHUNK_OVERHEAD) return;
        if (memcmp(chunk + TYPE_OFFSET, "eXIf", TYPE_LENGTH) == 0) {
            header->exif = data;
            header->exif_count = length;
        }
        if (memcmp(chunk + TYPE_OFFSET, "cICP", TYPE_LENGTH) == 0 && length == CODE_POINTS_LENGTH) {
            header->colour_tags.primaries = data[0];
            header->colour_tags.transfer = data[1];
        }
        offset += length + CHUNK_OVERHEAD;
    }
}

static void find_profile(png_structp png, png_infop info, codec_header *header) {
    png_charp name = NULL;
    int compression = 0;
    png_bytep profile = NULL;
    png_uint_32 profile_count = 0;
    png_get_iCCP(png, info, &name, &compression, &profile, &profile_count);
    header->profile = profile;
    header->profile_count = profile_count;
}

static void find_gamma_and_chromaticities(png_structp png, png_infop info, codec_colour_tags *tags) {
    // The file gives the power that turned light into samples.
    double encoding_power = 0;
    if (png_get_gAMA(png, info, &encoding_power) && encoding_power > 0) tags->gamma = 1 / encoding_power;
    double *xy = tags->chromaticities;
    png_get_cHRM(png, info, &xy[0], &xy[1], &xy[2], &xy[3], &xy[4], &xy[5], &xy[6], &xy[7]);
}

// By the standard, the first of these that a file has is the one that counts: cICP, iCCP, sRGB, gAMA with cHRM.
void codec_png_read_tags(png_structp png, png_infop info, const uint8_t *bytes, size_t count, codec_header *header) {
    find_chunks(bytes, count, header);
    if (header->colour_tags.transfer != 0) return;
    find_profile(png, info, header);
    if (!png_get_valid(png, info, PNG_INFO_sRGB)) find_gamma_and_chromaticities(png, info, &header->colour_tags);
}
