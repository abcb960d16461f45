#include <png.h>

/// Adds to the header what the file says of its colours and of which way up it goes. After `png_read_info`.
void codec_png_read_tags(png_structp png, png_infop info, const uint8_t *bytes, size_t count, codec_header *header);
