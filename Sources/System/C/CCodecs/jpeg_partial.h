// What it takes to make libjpeg show a file of which only the start has arrived.
#include <stdbool.h>
#include <stdio.h>
// It needs stdio.h before it.
#include <jpeglib.h>

/// Makes libjpeg suspend where the bytes end. Otherwise it would take that for the end of the file, and paint grey.
void codec_jpeg_suspend_at_end(j_decompress_ptr jpeg);

/// In place of `jpeg_start_decompress`. False if there are no rows to show yet.
bool codec_jpeg_start_partial(j_decompress_ptr jpeg);

/// The sink's `grain`, by the passes that are complete.
int codec_jpeg_grain(j_decompress_ptr jpeg);
