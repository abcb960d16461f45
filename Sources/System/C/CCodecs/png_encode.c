#include "CCodecs.h"

#include <png.h>
#include <stdio.h>

#include "output.h"

bool codec_encode_png(const uint8_t *pixels, int width, int height, bool quickly, const codec_output *output) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGBA,
                       .flags = quickly ? PNG_IMAGE_FLAG_FAST : 0};
    FILE *stream = codec_open_output(output);
    if (!stream) return false;
    bool is_encoded = png_image_write_to_stdio(&image, stream, 0, pixels, 0, NULL);
    bool is_written = fclose(stream) == 0;
    return is_encoded && is_written;
}
