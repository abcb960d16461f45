#include <stdio.h>

/// A stream that passes on whatever is written to it, or NULL. Both encoders know how to write to one.
FILE *codec_open_output(const codec_output *output);
