#include "CCodecs.h"

#include <png.h>

// For a picture that is only on its way to the terminal.
enum { QUICK_LEVEL = 3, BITS_PER_SAMPLE = 8 };

static void on_error(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

// libpng would print it over the screen.
static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void write_bytes(png_structp png, png_bytep bytes, size_t count) {
    const codec_output *output = png_get_io_ptr(png);
    if (!output->write(output->context, bytes, count)) png_error(png, "stopped");
}

static void flush_nothing(png_structp png) { (void)png; }

static bool encode_or_escape(png_structp png, png_infop info, const uint8_t *pixels, int width, int height,
                             bool quickly) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, BITS_PER_SAMPLE, PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    if (quickly) {
        png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_NO_FILTERS);
        png_set_compression_level(png, QUICK_LEVEL);
    }
    png_write_info(png, info);
    size_t row_length = (size_t)width * CODEC_BYTES_PER_PIXEL;
    for (int y = 0; y < height; y++) png_write_row(png, pixels + (size_t)y * row_length);
    png_write_end(png, info);
    return true;
}

bool codec_encode_png(const uint8_t *pixels, int width, int height, bool quickly, const codec_output *output) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, ignore_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    bool is_encoded = false;
    if (info) {
        png_set_write_fn(png, (void *)output, write_bytes, flush_nothing);
        is_encoded = encode_or_escape(png, info, pixels, width, height, quickly);
    }
    png_destroy_write_struct(&png, &info);
    return is_encoded;
}
