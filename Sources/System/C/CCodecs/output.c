#define _GNU_SOURCE
#include "CCodecs.h"

#include "output.h"

static ssize_t pass_on(void *cookie, const char *bytes, size_t count) {
    const codec_output *output = cookie;
    return output->write(output->context, bytes, count) ? (ssize_t)count : 0;
}

FILE *codec_open_output(const codec_output *output) {
    return fopencookie((void *)output, "w", (cookie_io_functions_t){.write = pass_on});
}
