#include <lcms2.h>

static const cmsUInt32Number layout_rgba = TYPE_RGBA_8;
static const cmsUInt32Number layout_inverted_cmyk = TYPE_CMYK_8_REV;
/// One grey byte, then three to pass over.
static const cmsUInt32Number layout_padded_grey = TYPE_GRAY_8 | EXTRA_SH(3);
